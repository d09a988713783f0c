//! Which proxy a request goes through. ureq would read the process's variables, and use one proxy for both schemes.

use std::net::IpAddr;

use ureq::{Proxy, ProxyProtocol};
use url::Url;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::{Environment, Source};
use crate::pull::choice::{choose, refuse};
use crate::pull::options::HubOptions;

pub struct Proxies {
    https: Option<(String, Source)>,
    http: Option<(String, Source)>,
    /// `NO_PROXY`, in lower case.
    exceptions: String,
}

impl Proxies {
    pub fn new(environment: &Environment, options: &HubOptions) -> Self {
        let option = options.proxy.as_ref().map(|url| url.0.as_str());
        let exceptions = choose(environment, option.and(Some("")), &["no_proxy", "NO_PROXY"]);
        Self {
            https: choose(environment, option, &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]),
            http: choose(environment, option, &["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"]),
            exceptions: exceptions.map(|(list, _)| list.to_ascii_lowercase()).unwrap_or_default(),
        }
    }

    /// A proxy is checked only when a request needs it.
    pub fn route(&self, url: &Url) -> Result<Option<Proxy>> {
        let chosen = if url.scheme() == "https" { &self.https } else { &self.http };
        let is_excepted = || self.exceptions.split([',', ' ']).any(|exception| covers(exception, url));
        let Some((text, source)) = chosen.as_ref().filter(|(text, _)| !text.is_empty() && !is_excepted()) else {
            return Ok(None);
        };
        let proxy = Proxy::new(text).map_err(|_| refuse("proxy", source, "it must look like http://host:port"))?;
        if !matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) {
            let message = format!("the proxy ({source}) speaks SOCKS; only HTTP and HTTPS proxies are supported");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(Some(proxy))
    }
}

/// An entry is `*`, a network, or a domain or address with an optional port. A domain covers its subdomains.
fn covers(exception: &str, url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let bare_host = host.trim_matches(['[', ']']);
    if let Some((network, length)) = exception.split_once('/') {
        return is_in_network(bare_host, network, length).unwrap_or(false);
    }
    let domain = exception.trim_start_matches(['*', '.']);
    let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
    let is_inside = |name: &str| name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    exception == "*" || (!domain.is_empty() && [host, bare_host, &with_port].into_iter().any(is_inside))
}

fn is_in_network(host: &str, network: &str, length: &str) -> Option<bool> {
    let common_bits = match (host.parse().ok()?, network.parse().ok()?) {
        (IpAddr::V4(host), IpAddr::V4(network)) => (host.to_bits() ^ network.to_bits()).leading_zeros(),
        (IpAddr::V6(host), IpAddr::V6(network)) => (host.to_bits() ^ network.to_bits()).leading_zeros(),
        _ => return None,
    };
    Some(common_bits >= length.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exception_covers_its_own_hosts_and_no_others() {
        for (exception, url, expected) in [
            ("*", "https://hub.example", true),
            ("", "https://hub.example.", false),
            ("hub.example", "https://hub.example", true),
            ("hub.example", "https://cdn.hub.example", true),
            (".hub.example", "https://hub.example", true),
            ("*.hub.example", "https://cdn.hub.example", true),
            ("hub.example", "https://github.example", false),
            ("hub.example:443", "https://hub.example", true),
            ("hub.example:8443", "https://hub.example", false),
            ("::1", "http://[::1]:8080", true),
            ("[::1]:8080", "http://[::1]:8080", true),
            ("10.0.0.0/8", "http://10.255.0.1", true),
            ("10.0.0.0/8", "http://11.0.0.1", false),
            ("10.0.0.0/8", "http://hub.example", false),
            ("fd00::/8", "http://[fd12::1]", true),
        ] {
            assert_eq!(covers(exception, &url.parse().unwrap()), expected, "{exception} and {url}");
        }
    }
}
