//! The address to listen on, and those under which other machines reach it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

const DEFAULT_PORT: u16 = 8484;
pub const DEFAULT: &str = "127.0.0.1:8484";

/// `HOST:PORT`, a host alone, or a port alone, which is one on loopback.
pub fn parse(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let text = text.strip_prefix("http://").unwrap_or(text).trim_end_matches('/');
    if let Ok(port) = text.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    } else if let Ok(host) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((host, DEFAULT_PORT).into());
    } else if text.starts_with(':') {
        return Err(format!("write 0.0.0.0{text} for all machines, or 127.0.0.1{text} for this one alone"));
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("a port is a number up to 65535".to_owned());
    }
    let found = if text.contains(':') { text.to_socket_addrs() } else { (text, DEFAULT_PORT).to_socket_addrs() };
    let found = found.map_err(|error| format!("it is not an address such as 0.0.0.0:{DEFAULT_PORT}: {error}"))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "that name has no address".to_owned())
}

/// Where clients find a socket that is bound to `bound`. The likeliest is first, and there is at least one.
pub fn for_clients(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
    ranked(bound, usable.map(|it| (it.ip(), it.name)).collect())
}

fn ranked(bound: SocketAddr, mut interfaces: Vec<(IpAddr, String)>) -> Vec<SocketAddr> {
    let is_virtual = |name: &str| {
        ["docker", "br-", "bridge", "virbr", "veth", "vEthernet", "vmnet"].iter().any(|start| name.starts_with(start))
    };
    interfaces.retain(|(ip, _)| ip.is_ipv4() || bound.is_ipv6());
    interfaces.sort_by_key(|(ip, name)| (is_virtual(name), ip.is_ipv6()));
    if interfaces.is_empty() {
        interfaces.push((Ipv4Addr::LOCALHOST.into(), String::new()));
    }
    interfaces.into_iter().map(|(ip, _)| (ip, bound.port()).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_lack_its_host_or_its_port() {
        for (typed, meant) in [
            ("9000", "127.0.0.1:9000"),
            ("0.0.0.0", "0.0.0.0:8484"),
            (" http://127.0.0.1:0/ ", "127.0.0.1:0"),
            ("::", "[::]:8484"),
            ("[::1]", "[::1]:8484"),
            ("[::1]:80", "[::1]:80"),
        ] {
            assert_eq!(parse(typed).unwrap().to_string(), meant);
        }
        assert!(parse(":80").unwrap_err().contains("0.0.0.0:80"));
        assert!(parse("70000").unwrap_err().contains("65535"));
    }

    #[test]
    fn the_real_network_comes_before_a_containers() {
        let interfaces = [("172.17.0.1", "docker0"), ("fd00::5", "eth0"), ("192.168.1.5", "eth0")];
        let interfaces = interfaces.map(|(ip, name)| (ip.parse().unwrap(), name.to_owned())).to_vec();
        let shown = |interfaces| format!("{:?}", ranked("0.0.0.0:80".parse().unwrap(), interfaces));
        assert_eq!(shown(interfaces), "[192.168.1.5:80, 172.17.0.1:80]");
        assert_eq!(shown(Vec::new()), "[127.0.0.1:80]");
    }
}
