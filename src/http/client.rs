//! Sending one request with ureq.

use std::io::{self, Read};
use std::sync::Arc;

use ureq::tls::RootCerts;
use ureq::{Body, Proxy};
use url::Url;

use super::plain_proxy;
use super::pool::{Connections, Pool};
use super::proxy::Proxies;
use super::roots::roots;
use super::tls;
use crate::base::error::Result;
use crate::pull::client::Hub;
use crate::pull::options::HubOptions;
use crate::pull::transport::{Request, Response, Transport, TransportFailure};
use crate::read::cache::Cache;

const READ_SIZE: usize = 64 << 10;

impl Hub {
    /// Checks the options, and reads the token and the certificates. It makes no request.
    pub fn new(cache: &Cache, options: &HubOptions) -> Result<Self> {
        Self::open(cache, options, &|settings| {
            let proxies = Proxies::new(cache.environment(), options);
            // What only a request needs must not keep an offline app from its files.
            let roots = match settings.offline_by {
                Some(_) => RootCerts::PlatformVerifier,
                None => proxies.route(&settings.endpoint).and_then(|_| roots(cache.environment(), options))?,
            };
            Ok(Arc::new(Client { proxies, pool: Pool::new(roots, &settings.user_agent) }))
        })
    }
}

struct Client {
    proxies: Proxies,
    pool: Pool,
}

impl Transport for Client {
    fn send(&self, request: Request, response: Response) {
        let route = |url: Url| self.proxies.route(&url).map(|proxy| (url, proxy)).map_err(|error| error.to_string());
        let (url, proxy) = match Url::parse(&request.url).map_err(|error| error.to_string()).and_then(route) {
            Ok(routed) => routed,
            Err(cause) => return response.fail(TransportFailure::Refused, &cause),
        };
        let connections = self.pool.take(response.cancel_token());
        let passed_on =
            self.run(&connections, &request, &url, proxy.as_ref()).and_then(|reply| pass_on(reply, &response));
        // Before the end is told, so that the next request finds the connection.
        self.pool.give_back(connections);
        match passed_on.map_err(explain) {
            Ok(()) => response.finish(),
            Err((failure, cause)) => match proxy {
                Some(proxy) => {
                    response.fail(failure, &format!("through the proxy {}:{}, {cause}", proxy.host(), proxy.port()))
                }
                None => response.fail(failure, &cause),
            },
        }
    }

    fn close_idle(&self, keep: usize) {
        self.pool.close_idle(keep);
    }
}

impl Client {
    fn run(
        &self,
        connections: &Connections,
        request: &Request,
        url: &Url,
        proxy: Option<&Proxy>,
    ) -> Result<http::Response<Body>, ureq::Error> {
        let (tunnel, plain) = if url.scheme() == "https" { (proxy, None) } else { (None, proxy) };
        let start =
            plain.map_or_else(|| http::Request::builder().uri(url.as_str()), |proxy| plain_proxy::request(proxy, url));
        let built = request
            .headers
            .iter()
            .fold(start.method(request.method), |built, (name, value)| built.header(*name, value));
        match self.pool.agent(connections, tunnel).run(built.body(())?)? {
            reply if plain.is_some() && reply.status() == 407 => {
                Err(ureq::Error::ConnectProxyFailed("it responded 407".into()))
            }
            reply => Ok(reply),
        }
    }
}

fn pass_on(mut reply: http::Response<Body>, response: &Response) -> Result<(), ureq::Error> {
    response.status(reply.status().as_u16());
    for (name, value) in reply.headers() {
        str::from_utf8(value.as_bytes()).into_iter().for_each(|value| response.header(name.as_str(), value));
    }
    let (mut buffer, mut body) = (vec![0; READ_SIZE], reply.body_mut().as_reader());
    loop {
        let length = body.read(&mut buffer)?;
        if length == 0 || !response.body(&buffer[..length]) {
            return Ok(());
        }
    }
}

fn explain(error: ureq::Error) -> (TransportFailure, String) {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    if let Some(cause) = tls::certificate_refusal(&error) {
        let advice = "if a private authority signed it, name that one's PEM file in SSL_CERT_FILE";
        return (TransportFailure::Refused, format!("its certificate is refused: {cause}; {advice}"));
    }
    match error {
        ureq::Error::Io(cause)
            if !matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof) =>
        {
            (TransportFailure::Unreachable, cause.to_string())
        }
        ureq::Error::Io(_) | ureq::Error::BodyStalled => {
            (TransportFailure::Interrupted, "the reply ended early".into())
        }
        ureq::Error::ConnectProxyFailed(cause) if cause.contains("responded 4") => {
            (TransportFailure::Refused, format!("{cause}; check the proxy's user, password and rules"))
        }
        ureq::Error::LargeResponseHeader(..) => (TransportFailure::HeadTooLong, String::new()),
        ureq::Error::Protocol(_) | ureq::Error::Http(_) => (TransportFailure::Malformed, error.to_string()),
        // Its text would show the whole URL.
        ureq::Error::BadUri(_) => (TransportFailure::Malformed, "it leads to an address that is not valid".into()),
        other => (TransportFailure::Unreachable, other.to_string()),
    }
}
