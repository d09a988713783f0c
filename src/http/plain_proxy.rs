//! An `http://` request through a proxy, which names its whole URL and needs no `CONNECT`.
//!
//! ureq can only tunnel. So it is given the URL as a path on the proxy, and that path's `/` is dropped on the way out.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};
use ureq::{Proxy, ProxyProtocol};
use url::{Position, Url};

pub fn request(proxy: &Proxy, url: &Url) -> http::request::Builder {
    let scheme = if proxy.protocol() == ProxyProtocol::Https { "https" } else { "http" };
    let host = &url[Position::BeforeHost..Position::AfterPort];
    let address = format!("{scheme}://{}:{}/http://{host}{}", proxy.host(), proxy.port(), &url[Position::BeforePath..]);
    let request = http::Request::builder().uri(address).header("host", host);
    let Some(user) = proxy.username() else { return request };
    let login: Vec<u8> = percent_decode_str(&format!("{user}:{}", proxy.password().unwrap_or_default())).collect();
    request.header("proxy-authorization", format!("Basic {}", BASE64_STANDARD.encode(login)))
}

/// Where the `/` before a whole URL is, in output that starts with such a request line.
fn surplus_slash(output: &[u8]) -> Option<usize> {
    let has_method =
        |method: &&str| output.strip_prefix(method.as_bytes()).is_some_and(|rest| rest.starts_with(b"/http://"));
    ["GET ", "HEAD "].into_iter().find(has_method).map(str::len)
}

#[derive(Debug)]
pub struct AbsoluteFormConnector;

impl<In: Transport> Connector<In> for AbsoluteFormConnector {
    type Out = AbsoluteForm<In>;

    fn connect(&self, _: &ConnectionDetails, inner: Option<In>) -> Result<Option<Self::Out>, ureq::Error> {
        Ok(inner.map(AbsoluteForm))
    }
}

#[derive(Debug)]
pub struct AbsoluteForm<T>(T);

impl<T: Transport> Transport for AbsoluteForm<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        let output = &mut self.0.buffers().output()[..amount];
        let Some(slash) = surplus_slash(output) else { return self.0.transmit_output(amount, timeout) };
        output.copy_within(slash + 1.., slash);
        self.0.transmit_output(amount - 1, timeout)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        self.0.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_request_line_with_a_whole_url_loses_its_slash() {
        let lines = ["GET /http://hub/a", "HEAD /http://hub/a", "GET /a/http://hub", "referer: /http://hub", ""];
        assert_eq!(lines.map(|line| surplus_slash(line.as_bytes())), [Some(4), Some(5), None, None, None]);
    }
}
