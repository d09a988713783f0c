//! Connections that stay open between requests and between calls.

use std::cell::RefCell;
use std::sync::Mutex;

use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{ConnectProxyConnector, Connector};
use ureq::{Agent, Proxy};

use super::settings::Settings;
use super::socket::{CurrentTimeouts, Dialer, INPUT_BUFFER, OUTPUT_BUFFER};
use super::tls::{self, TlsConnector};
use crate::base::limits::{MAX_HEADER_BYTES, MAX_WORKERS};

/// Connections that serve one thread at a time, so that they can listen to that thread's cancel token.
pub struct Connections {
    pub watch: CurrentTimeouts,
    tls: TlsConnector,
    /// One for each proxy in use.
    agents: RefCell<Vec<Agent>>,
    process: u32,
}

impl Connections {
    pub fn agent(&self, settings: &Settings, proxy: Option<Proxy>) -> Agent {
        let mut agents = self.agents.borrow_mut();
        if let Some(agent) = agents.iter().find(|agent| agent.config().proxy() == proxy.as_ref()) {
            return agent.clone();
        }
        // No timeouts here: the watch has them, and with one ureq would look names up on a thread that it abandons.
        let config = Agent::config_builder()
            .proxy(proxy)
            .tls_config(tls::config(&settings.roots))
            .http_status_as_error(false)
            .max_redirects(0)
            .max_response_header_size(MAX_HEADER_BYTES)
            .input_buffer_size(INPUT_BUFFER)
            .output_buffer_size(OUTPUT_BUFFER)
            .user_agent(&settings.user_agent)
            .build();
        let connector =
            ().chain(ConnectProxyConnector::default()).chain(Dialer(self.watch.clone())).chain(self.tls.clone());
        let agent = Agent::with_parts(config, connector, DefaultResolver::default());
        agents.push(agent.clone());
        agent
    }
}

impl Drop for Connections {
    fn drop(&mut self) {
        // In a fork the descriptors may be gone, as a kqueue always is, and their numbers may be somebody else's.
        if self.process != std::process::id() {
            std::mem::forget(self.agents.take());
        }
    }
}

/// It never waits for its lock, which a fork may have copied in the locked state.
#[derive(Default)]
pub struct Pool {
    tls: TlsConnector,
    idle: Mutex<Vec<Connections>>,
}

impl Pool {
    pub fn take(&self) -> Connections {
        let process = std::process::id();
        let idle = self.idle.try_lock().ok().and_then(|mut idle| idle.pop());
        // A fork must not speak on its parent's connections.
        idle.filter(|connections| connections.process == process).unwrap_or_else(|| Connections {
            watch: CurrentTimeouts::default(),
            tls: self.tls.clone(),
            agents: RefCell::default(),
            process,
        })
    }

    pub fn give_back(&self, connections: Connections) {
        if let Some(mut idle) = self.idle.try_lock().ok().filter(|idle| idle.len() < MAX_WORKERS) {
            idle.push(connections);
        }
    }
}
