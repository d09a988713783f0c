//! TCP for ureq whose every wait can be cancelled, with no thread and no signal.
//!
//! mio's sockets never raise `SIGPIPE`, and TLS writes through them too.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport,
};

use crate::base::control::{CANCEL_POLL_INTERVAL, Cancel};
use crate::base::limits::{MAX_HEADER_BYTES, MAX_TOKEN_BYTES};
use crate::base::threads::locked;

// These are small, since each worker has a connection to the Hub and one to the file server, and TLS doubles them.
/// It holds a reply's whole head, and enough more to see that one is too long.
pub const INPUT_BUFFER: usize = MAX_HEADER_BYTES + (16 << 10);
/// It holds the longest line of a request.
pub const OUTPUT_BUFFER: usize = 2 * MAX_TOKEN_BYTES;

/// An address that does not answer gets this head start on the next, as where IPv6 is set up but broken.
const HEAD_START: Duration = Duration::from_millis(250);

/// The cancel token of the request that a pooled connection now serves.
#[derive(Clone, Debug, Default)]
pub struct CurrentCancel(Arc<Mutex<Cancel>>);

impl CurrentCancel {
    pub fn set(&self, cancel: &Cancel) {
        *locked(&self.0) = cancel.clone();
    }

    fn check(&self) -> io::Result<()> {
        locked(&self.0).check().map_err(io::Error::other)
    }
}

#[derive(Debug)]
struct Waiter {
    poll: Poll,
    events: Events,
}

impl Waiter {
    fn wait(&mut self) -> io::Result<()> {
        match self.poll.poll(&mut self.events, Some(CANCEL_POLL_INTERVAL)) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
            other => other,
        }
    }

    /// Repeats `operation` until it would no longer block.
    fn until_ready(
        &mut self,
        cancel: &CurrentCancel,
        mut operation: impl FnMut() -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            match operation() {
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                done => return done,
            }
            cancel.check()?;
            self.wait()?;
        }
    }

    fn dial(&self, address: SocketAddr, index: usize) -> io::Result<TcpStream> {
        let mut stream = TcpStream::connect(address)?;
        self.poll.registry().register(&mut stream, Token(index), Interest::READABLE | Interest::WRITABLE)?;
        Ok(stream)
    }

    /// The first of `addresses` to answer.
    fn connect(&mut self, addresses: &[SocketAddr], cancel: &CurrentCancel) -> io::Result<TcpStream> {
        let mut last_dial = Instant::now();
        let mut attempts: Vec<Option<TcpStream>> = Vec::new();
        let mut failure = io::Error::from(io::ErrorKind::AddrNotAvailable);
        loop {
            cancel.check()?;
            let is_idle = attempts.iter().all(Option::is_none);
            match addresses.get(attempts.len()) {
                None if is_idle => return Err(failure),
                Some(&address) if is_idle || last_dial.elapsed() >= HEAD_START => {
                    attempts.push(self.dial(address, attempts.len()).map_err(|error| failure = error).ok());
                    last_dial = Instant::now();
                    continue;
                }
                _ => self.wait()?,
            }
            for event in &self.events {
                let Some(attempt) = attempts.get_mut(event.token().0) else { continue };
                let Some(stream) = attempt.take() else { continue };
                match stream.take_error().and_then(|error| error.map_or_else(|| stream.peer_addr(), Err)) {
                    Ok(_) => return Ok(stream),
                    Err(error) if error.kind() == io::ErrorKind::NotConnected => *attempt = Some(stream),
                    Err(error) => failure = error,
                }
            }
        }
    }
}

/// Takes turns between IPv6 and IPv4, starting with the system's favourite.
fn interleave(addresses: &[SocketAddr]) -> Vec<SocketAddr> {
    let mut seen = [0, 0];
    let mut rank = |address: &SocketAddr| {
        seen[usize::from(address.is_ipv6())] += 1;
        (seen[usize::from(address.is_ipv6())], *address)
    };
    let mut ranked: Vec<_> = addresses.iter().map(&mut rank).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, address)| address).collect()
}

#[derive(Debug)]
pub struct Dialer(pub CurrentCancel);

impl<In: Transport> Connector<In> for Dialer {
    type Out = Either<In, Socket>;

    fn connect(&self, details: &ConnectionDetails, tunnel: Option<In>) -> Result<Option<Self::Out>, ureq::Error> {
        if let Some(tunnel) = tunnel {
            return Ok(Some(Either::A(tunnel)));
        }
        let mut waiter = Waiter { poll: Poll::new()?, events: Events::with_capacity(16) };
        let stream = waiter.connect(&interleave(&details.addrs), &self.0)?;
        stream.set_nodelay(true)?;
        let buffers = LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
        Ok(Some(Either::B(Socket { stream, waiter, buffers, cancel: self.0.clone() })))
    }
}

#[derive(Debug)]
pub struct Socket {
    stream: TcpStream,
    waiter: Waiter,
    buffers: LazyBuffers,
    cancel: CurrentCancel,
}

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        let mut rest = &self.buffers.output()[..amount];
        while !rest.is_empty() {
            match self.waiter.until_ready(&self.cancel, || self.stream.write(rest))? {
                0 => return Err(io::Error::from(io::ErrorKind::WriteZero).into()),
                written => rest = &rest[written..],
            }
        }
        Ok(())
    }

    fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
        let room = self.buffers.input_append_buf();
        let length = self.waiter.until_ready(&self.cancel, || self.stream.read(room))?;
        self.buffers.input_appended(length);
        Ok(length > 0)
    }

    fn is_open(&mut self) -> bool {
        self.stream.peek(&mut [0]).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn the_families_of_addresses_take_turns() {
        let [a, b, c, d] = ["[::1]:1", "[::1]:2", "127.0.0.1:3", "127.0.0.1:4"].map(|text| text.parse().unwrap());
        assert_eq!(interleave(&[a, b, c, d]), [a, c, b, d]);
    }

    #[test]
    fn an_address_that_refuses_gives_way_to_the_next() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let open = listener.local_addr().unwrap();
        // The port of a connection's near end is ours, and nothing listens there.
        let near_end = std::net::TcpStream::connect(open).unwrap();
        let cancel = CurrentCancel::default();
        let mut waiter = Waiter { poll: Poll::new().unwrap(), events: Events::with_capacity(4) };
        let stream = waiter.connect(&[near_end.local_addr().unwrap(), open], &cancel).unwrap();
        assert_eq!(stream.peer_addr().unwrap(), open);
    }
}
