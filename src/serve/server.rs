//! Starting, accepting connections, and stopping.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hfcache::{Cache, Hub, HubOptions};
use hyper::StatusCode;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;

use super::catalog::Catalog;
use super::connections::{Connection, Connections};
use super::files::Files;
use super::held::Leases;
use super::key::Key;
use super::limits;
use super::log::Log;
pub use super::log::Printers;
use super::pulls::Pulls;
use super::refusal::Refusal;
use super::service::{self, Service};
use super::socket::{Client, Socket};

const FULL: Refusal = Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "The server has too many clients; try again.");
/// How many clients at a time are told so, and how long that may take. Any more are just disconnected.
const MOST_REFUSALS: usize = 32;
const REFUSAL_TIME: Duration = Duration::from_secs(1);
const BACKLOG: u32 = 4096;
/// A worker that sends a file waits for the disk, so there are some even with few processors.
const FEWEST_WORKERS: usize = 4;
const TIDY_INTERVAL: Duration = Duration::from_millis(500);

pub struct Settings {
    /// Without one, no token is used upstream.
    pub key: Option<Key>,
    pub max_size: Option<u64>,
    pub max_connections: usize,
    pub client_timeout: Duration,
    pub printers: Printers,
}

pub struct Server {
    service: Arc<Service>,
    connections: Connections,
    /// What was asked for, or fewer if the process may open few files.
    pub max_connections: usize,
}

impl Server {
    pub fn new(cache: &Cache, settings: Settings) -> hfcache::Result<Self> {
        // This comes first, since a `Hub` sizes itself by the limit on open files.
        let max_connections = limits::fit_connections(settings.max_connections);
        let mut options = HubOptions::new();
        // That many end within the time for which a reply's head is held back, so the status can tell of an outage.
        options.user_agent("hfcache-serve").retries(4);
        if settings.key.is_none() {
            options.no_token();
        }
        let hub = Hub::new(cache, &options)?;
        let log = Log::new(settings.printers, settings.key.as_ref().map(Key::as_str), hub.endpoint());
        let catalog = Arc::new(Catalog::new(cache, &options, log)?);
        let pulls = Arc::new(Pulls::new(catalog.clone(), hub, Hub::new(cache, &options)?, settings.max_size));
        let service =
            Arc::new(Service { key: settings.key, files: Files { catalog, pulls, leases: Leases::default() } });
        Ok(Self { service, connections: Connections::new(max_connections, settings.client_timeout), max_connections })
    }

    /// Serves until the process is told to end. `announce` is given the address once it listens, and may give up.
    pub fn run<E>(
        mut self,
        address: SocketAddr,
        announce: impl FnOnce(SocketAddr) -> Result<(), E>,
    ) -> io::Result<Result<(), E>> {
        let workers = std::thread::available_parallelism().map_or(1, usize::from).max(FEWEST_WORKERS);
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        // Each connection may be waiting for upstream on a thread, and those that are not must still get one.
        builder.worker_threads(workers).max_blocking_threads(2 * self.max_connections + workers);
        let runtime = builder.enable_all().build()?;
        let ended = runtime.block_on(async {
            let (listener, end) = (listen(address)?, end_signal()?);
            let announced = announce(listener.local_addr()?);
            if announced.is_ok() {
                tokio::select! {
                    () = self.accept(listener) => {}
                    () = end => {}
                }
            }
            Ok(announced)
        });
        runtime.shutdown_background();
        self.service.files.pulls.stop();
        ended
    }

    async fn accept(&mut self, listener: TcpListener) {
        let (refusals, mut tidy) = (Arc::new(Semaphore::new(MOST_REFUSALS)), tokio::time::interval(TIDY_INTERVAL));
        let catalog = self.service.files.catalog.clone();
        loop {
            tokio::select! {
                _ = tidy.tick() => {
                    self.connections.close_overdue();
                    catalog.forget_expired();
                }
                accepted = listener.accept() => match accepted {
                    Ok((stream, peer)) => self.admit(stream, peer, &refusals),
                    Err(error) => {
                        catalog.log.warn(format_args!("cannot accept a connection: {error}"));
                        tokio::time::sleep(TIDY_INTERVAL / 10).await;
                    }
                },
            }
        }
    }

    fn admit(&mut self, stream: TcpStream, peer: SocketAddr, refusals: &Arc<Semaphore>) {
        let client = Arc::new(Client::new());
        if self.connections.make_room(peer.ip()) {
            let task = tokio::spawn(converse(stream, client.clone(), Some(self.service.clone()))).abort_handle();
            return self.connections.add(Connection { address: peer.ip(), client, task });
        }
        let (log, most) = (&self.service.files.catalog.log, self.max_connections);
        log.warn(format_args!("clients are being turned away, since all {most} connections are busy"));
        if let Ok(permit) = refusals.clone().try_acquire_owned() {
            tokio::spawn(async move {
                let _ = tokio::time::timeout(REFUSAL_TIME, converse(stream, client, None)).await;
                drop(permit);
            });
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart can take the port at once. On Windows it would let another program take it too.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// With no `service`, the client is told that the server is full.
async fn converse(stream: TcpStream, client: Arc<Client>, service: Option<Arc<Service>>) {
    let _ = stream.set_nodelay(true);
    let socket = TokioIo::new(Socket::new(stream, client.clone()));
    let answer = service_fn(|request| async {
        client.set_answering(true);
        let reply = match &service {
            Some(service) => service.answer(request).await,
            None => service::dismiss(FULL),
        };
        service::respond(reply, client.clone())
    });
    let mut http = http1::Builder::new();
    // `Connections` has the timeouts. A client that breaks off is no news.
    http.header_read_timeout(None).max_buf_size(limits::REQUEST_BYTES).writev(true).half_close(true);
    let _ = http.serve_connection(socket, answer).await;
}

#[cfg(unix)]
fn end_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn end_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
