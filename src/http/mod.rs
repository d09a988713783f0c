//! The built-in transport: HTTP/1.1 with TLS and proxies. It knows nothing of the Hub.

mod client;
mod plain_proxy;
mod pool;
mod proxy;
mod roots;
mod socket;
mod tls;
