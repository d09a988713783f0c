//! The open connections, and who must give way when there are too many.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::AbortHandle;

use super::socket::{Client, Wait};

/// When the server is full, a newcomer takes the place of a connection that has kept it waiting this long.
const SHORT_WAIT_FOR_REQUEST: Duration = Duration::from_secs(1);
const SHORT_WAIT_IN_REPLY: Duration = Duration::from_secs(5);

pub struct Connection {
    pub address: IpAddr,
    pub client: Arc<Client>,
    pub task: AbortHandle,
}

pub struct Connections {
    open: Vec<Connection>,
    most: usize,
    timeout: Duration,
}

impl Connections {
    pub fn new(most: usize, timeout: Duration) -> Self {
        Self { open: Vec::new(), most, timeout }
    }

    pub fn add(&mut self, connection: Connection) {
        self.open.push(connection);
    }

    /// Gives whether a newcomer from `address` has a place, and closes another connection for that if need be.
    pub fn make_room(&mut self, address: IpAddr) -> bool {
        if self.open.len() >= self.most {
            self.open.retain(|connection| !connection.task.is_finished());
        }
        if self.open.len() < self.most {
            return true;
        }
        let leaving = self.idlest().or_else(|| self.newest_of_greediest(address));
        leaving.inspect(|index| self.open.remove(*index).task.abort()).is_some()
    }

    /// Closes the connections whose clients have kept the server waiting for too long.
    pub fn close_overdue(&mut self) {
        self.open.retain(|connection| {
            let is_overdue = connection.client.wait().is_some_and(|wait| wait.time > self.timeout);
            if is_overdue {
                connection.task.abort();
            }
            !is_overdue && !connection.task.is_finished()
        });
    }

    fn idlest(&self) -> Option<usize> {
        let waits = self.open.iter().enumerate().filter_map(|(index, open)| Some((index, open.client.wait()?)));
        let is_long =
            |wait: &Wait| wait.time > if wait.is_in_reply { SHORT_WAIT_IN_REPLY } else { SHORT_WAIT_FOR_REQUEST };
        let long = waits.filter(|(_, wait)| is_long(wait));
        long.max_by_key(|(_, wait)| (!wait.is_in_reply, wait.time)).map(|(index, _)| index)
    }

    /// So that no machine keeps all places, however busy it keeps them.
    fn newest_of_greediest(&self, newcomer: IpAddr) -> Option<usize> {
        let mut counts = HashMap::<IpAddr, usize>::new();
        self.open.iter().for_each(|connection| *counts.entry(connection.address).or_default() += 1);
        let own = counts.get(&newcomer).copied().unwrap_or(0);
        let (greediest, _) =
            counts.into_iter().filter(|(_, count)| *count > own + 1).max_by_key(|(_, count)| *count)?;
        self.open.iter().rposition(|connection| connection.address == greediest)
    }
}
