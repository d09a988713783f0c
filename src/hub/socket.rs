//! TCP for ureq whose every wait can be cancelled, with no thread and no signal.
//!
//! mio's sockets never raise `SIGPIPE`, and TLS writes through them too.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport,
};

use crate::base::control::Cancel;
use crate::base::limits::{MAX_HEADER_BYTES, MAX_TOKEN_BYTES};

// These are small, since each worker has a connection to the Hub and one to the file server, and TLS doubles them.
/// It holds a reply's whole head, and enough more to see that one is too long.
pub const INPUT_BUFFER: usize = MAX_HEADER_BYTES + (16 << 10);
/// It holds the longest line of a request.
pub const OUTPUT_BUFFER: usize = 2 * MAX_TOKEN_BYTES;

/// The longest time between two looks at the cancel token.
pub const CANCEL_POLL_INTERVAL: Duration = Duration::from_millis(20);
/// An address that does not answer gets this head start on the next, as where IPv6 is set up but broken.
const HEAD_START: Duration = Duration::from_millis(250);

/// The timeouts and the cancel token of one request.
#[derive(Clone, Debug, Default)]
pub struct Timeouts {
    pub cancel: Cancel,
    pub silence: Duration,
    /// For the whole head of a reply, which could otherwise trickle in for ever.
    pub deadline: Option<Instant>,
}

impl Timeouts {
    fn check(&self, silent_since: Instant) -> io::Result<()> {
        if self.cancel.is_cancelled() {
            Err(io::Error::other("cancelled"))
        } else if silent_since.elapsed() >= self.silence {
            Err(io::Error::new(io::ErrorKind::TimedOut, format!("timed out after {:?} of silence", self.silence)))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(io::Error::new(io::ErrorKind::TimedOut, "timed out waiting for the rest of the headers"))
        } else {
            Ok(())
        }
    }
}

/// The timeouts of the request that a pooled connection now serves.
#[derive(Clone, Debug, Default)]
pub struct CurrentTimeouts(Arc<Mutex<Timeouts>>);

impl CurrentTimeouts {
    pub fn set(&self, timeouts: Timeouts) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = timeouts;
    }

    fn check(&self, silent_since: Instant) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).check(silent_since)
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
        watch: &CurrentTimeouts,
        mut operation: impl FnMut() -> io::Result<usize>,
    ) -> io::Result<usize> {
        let start = Instant::now();
        watch.check(start)?;
        loop {
            match operation() {
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                done => return done,
            }
            watch.check(start)?;
            self.wait()?;
        }
    }

    fn dial(&self, address: SocketAddr, index: usize) -> io::Result<TcpStream> {
        let mut stream = TcpStream::connect(address)?;
        self.poll.registry().register(&mut stream, Token(index), Interest::READABLE | Interest::WRITABLE)?;
        Ok(stream)
    }

    /// The first of `addresses` to answer.
    fn connect(&mut self, addresses: &[SocketAddr], watch: &CurrentTimeouts) -> io::Result<TcpStream> {
        let (start, mut last_dial) = (Instant::now(), Instant::now());
        let mut attempts: Vec<Option<TcpStream>> = Vec::new();
        let mut failure = io::Error::from(io::ErrorKind::AddrNotAvailable);
        loop {
            watch.check(start)?;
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
pub struct Dialer(pub CurrentTimeouts);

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
        Ok(Some(Either::B(Socket { stream, waiter, buffers, watch: self.0.clone() })))
    }
}

#[derive(Debug)]
pub struct Socket {
    stream: TcpStream,
    waiter: Waiter,
    buffers: LazyBuffers,
    watch: CurrentTimeouts,
}

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        let mut rest = &self.buffers.output()[..amount];
        while !rest.is_empty() {
            match self.waiter.until_ready(&self.watch, || self.stream.write(rest))? {
                0 => return Err(io::Error::from(io::ErrorKind::WriteZero).into()),
                written => rest = &rest[written..],
            }
        }
        Ok(())
    }

    fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
        let room = self.buffers.input_append_buf();
        let length = self.waiter.until_ready(&self.watch, || self.stream.read(room))?;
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
        let watch = CurrentTimeouts::default();
        watch.set(Timeouts { silence: Duration::MAX, ..Timeouts::default() });
        let mut waiter = Waiter { poll: Poll::new().unwrap(), events: Events::with_capacity(4) };
        let stream = waiter.connect(&[near_end.local_addr().unwrap(), open], &watch).unwrap();
        assert_eq!(stream.peer_addr().unwrap(), open);
    }
}
