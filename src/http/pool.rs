//! Connections that stay open between requests and between calls.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use ureq::tls::RootCerts;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{ConnectProxyConnector, Connector};
use ureq::{Agent, Proxy};

use super::plain_proxy::AbsoluteFormConnector;
use super::socket::{CurrentCancel, Dialer, INPUT_BUFFER, OUTPUT_BUFFER};
use super::tls::{self, TlsConnector};
use crate::base::control::Cancel;
use crate::base::limits::MAX_HEADER_BYTES;

/// Connections that serve one request at a time, so that they can listen to that request's cancel token.
pub struct Connections {
    cancel: CurrentCancel,
    /// One for each proxy in use.
    agents: RefCell<Vec<Agent>>,
    process: u32,
}

impl Drop for Connections {
    fn drop(&mut self) {
        // In a fork the descriptors may be gone, as a kqueue always is, and their numbers may be somebody else's.
        if self.process != std::process::id() {
            std::mem::forget(self.agents.take());
        }
    }
}

pub struct Pool {
    roots: RootCerts,
    user_agent: String,
    tls: TlsConnector,
    idle: Mutex<Vec<Connections>>,
}

impl Pool {
    pub fn new(roots: RootCerts, user_agent: &str) -> Self {
        Self { roots, user_agent: user_agent.to_owned(), tls: TlsConnector::default(), idle: Mutex::default() }
    }

    /// It waits only briefly for the lock, which a fork may have copied in the locked state.
    fn idle(&self) -> Option<MutexGuard<'_, Vec<Connections>>> {
        (0..100).find_map(|_| self.idle.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_micros(100))).ok())
    }

    pub fn take(&self, cancel: &Cancel) -> Connections {
        let process = std::process::id();
        let idle = self.idle().and_then(|mut idle| idle.pop());
        // A fork must not speak on its parent's connections.
        let connections = idle.filter(|connections| connections.process == process).unwrap_or_else(|| Connections {
            cancel: CurrentCancel::default(),
            agents: RefCell::default(),
            process,
        });
        connections.cancel.set(cancel);
        connections
    }

    pub fn give_back(&self, connections: Connections) {
        if let Some(mut idle) = self.idle() {
            idle.push(connections);
        }
    }

    /// Keeps those that were used last.
    pub fn close_idle(&self, keep: usize) {
        if let Some(mut idle) = self.idle() {
            let surplus = idle.len().saturating_sub(keep);
            idle.drain(..surplus);
        }
    }

    pub fn agent(&self, connections: &Connections, tunnel: Option<&Proxy>) -> Agent {
        let mut agents = connections.agents.borrow_mut();
        if let Some(agent) = agents.iter().find(|agent| agent.config().proxy() == tunnel) {
            return agent.clone();
        }
        // No timeouts here: the pull has them, and gives the request up.
        let config = Agent::config_builder()
            .proxy(tunnel.cloned())
            .tls_config(tls::config(&self.roots))
            .http_status_as_error(false)
            .max_redirects(0)
            // One to the Hub, and one to its file server.
            .max_idle_connections(2)
            .max_response_header_size(MAX_HEADER_BYTES)
            .input_buffer_size(INPUT_BUFFER)
            .output_buffer_size(OUTPUT_BUFFER)
            .user_agent(&self.user_agent)
            .build();
        let dialer = ().chain(ConnectProxyConnector::default()).chain(Dialer(connections.cancel.clone()));
        let connector = dialer.chain(self.tls.clone()).chain(AbsoluteFormConnector);
        agents.push_mut(Agent::with_parts(config, connector, DefaultResolver::default())).clone()
    }
}
