//! `hfcache serve`.

use std::net::SocketAddr;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use hfcache::Folder;

use super::context::Context;
use super::failure::{Failure, Result};
use super::output::printer::Format;
use super::output::record::Record;
use super::output::stderr;
use super::output::text::escape;
use super::quantity;
use crate::serve::key::Key;
use crate::serve::server::{Printers, Server, Settings};
use crate::serve::{address, limits};

/// Serve the cache to other machines, and fetch what it lacks
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache serve --listen 0.0.0.0
  hfcache serve --listen 0.0.0.0:9000 --max-size 500GB

It prints the line to paste on the other machine. Whoever has that address can read every model in the cache, and all that your token opens. With HF_HUB_OFFLINE=1 it fetches nothing.")]
pub struct Serve {
    /// Where to listen: 0.0.0.0 is every network of this machine, and port 0 is any free one
    #[arg(long, value_name = "ADDRESS", value_parser = address::parse, default_value = address::DEFAULT)]
    listen: SocketAddr,

    /// Serve anybody who can connect, and use no token upstream
    #[arg(long, conflicts_with = "key_file")]
    no_key: bool,

    /// The file with the key, which is made if it is missing [default: hfcache/serve-key in HF_HOME]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    key_file: Option<PathBuf>,

    /// Before each fetch, evict the least recently used models until the cache stays under this size
    #[arg(long, value_name = "SIZE", value_parser = quantity::cap)]
    max_size: Option<u64>,

    /// The most clients' connections at a time [default: 2048]
    #[arg(long, value_name = "N")]
    max_connections: Option<NonZeroU16>,

    /// How long a client may take to send a request, or may take no bytes of a reply
    #[arg(long, value_name = "TIME", value_parser = timeout, default_value = "30s")]
    client_timeout: Duration,

    /// A server has nobody to ask, so --max-size is consent enough
    #[arg(short, long, hide = true)]
    yes: bool,
}

fn timeout(text: &str) -> std::result::Result<Duration, String> {
    Some(quantity::duration(text)?).filter(|time| !time.is_zero()).ok_or_else(|| "it must be a second or more".into())
}

impl Serve {
    pub fn run(self, cx: &Context) -> Result {
        let key = if self.no_key { None } else { Some(self.key(cx)?) };
        let path = key.as_ref().map(|key| format!("/{}", key.as_str())).unwrap_or_default();
        let note: fn(&str) = if cx.out.format() == Format::Quiet { |_| () } else { |line| stderr::say(escape(line)) };
        let max_connections = self.max_connections.map_or(limits::DEFAULT_CONNECTIONS, |most| most.get().into());
        let printers = Printers { note, warning: |line| stderr::warning(line) };
        let settings =
            Settings { key, max_size: self.max_size, max_connections, client_timeout: self.client_timeout, printers };
        let server = Server::new(&cx.cache, settings)?;
        if server.max_connections < max_connections {
            cx.out.warn(format_args!("the limit on open files allows only {} connections", server.max_connections));
        }
        if let Some(hint) = cx.inner_cache_hint() {
            cx.out.warn(hint);
        }
        server.run(self.listen, |bound| self.announce(cx, bound, &path)).map_err(|error| {
            let hint = (error.kind() == std::io::ErrorKind::AddrInUse).then(|| "--listen sets another port".to_owned());
            Failure::failed(format_args!("cannot listen on {}: {error}", self.listen)).with_hints(hint)
        })?
    }

    fn key(&self, cx: &Context) -> Result<Key> {
        let path = match &self.key_file {
            Some(path) => path.clone(),
            None => cx.cache.folder(Folder::Home)?.value.join("hfcache").join("serve-key"),
        };
        Key::from_file(&path).map_err(|error| Failure::failed(format_args!("cannot use {}: {error}", path.display())))
    }

    fn announce(&self, cx: &Context, bound: SocketAddr, path: &str) -> Result {
        let addresses = address::for_clients(bound);
        let endpoint = format!("http://{}{path}", addresses[0]);
        if cx.out.is_prose() {
            cx.out.line(format_args!("Serving {}. Paste this where the client runs:", cx.cache.root().display()))?;
            cx.out.line(format_args!("  export HF_ENDPOINT={endpoint} MODEL_ENDPOINT={endpoint}"))?;
        } else {
            cx.out.result("", &Record::new().with("endpoint", endpoint))?;
        }
        if bound.ip().is_loopback() {
            cx.out.hint("only this machine can connect; --listen 0.0.0.0 lets others in");
        } else if self.no_key {
            cx.out.warn("anybody who can connect may read every model in the cache, gated and private ones too");
        }
        if let [_, others @ ..] = &addresses[..]
            && !others.is_empty()
        {
            let others: Vec<_> = others.iter().map(|other| other.ip().to_string()).collect();
            cx.out.hint(format_args!("this machine is also {}", others.join(", ")));
        }
        Ok(())
    }
}
