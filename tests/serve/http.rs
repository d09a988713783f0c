//! An HTTP client that sends a path exactly as it is given, and can stop in the midst of a reply.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub struct Reply {
    pub status: u16,
    headers: HashMap<String, String>,
    /// The bytes of the body that have not been read.
    left: u64,
    pub stream: BufReader<TcpStream>,
}

impl Reply {
    /// `request` is `METHOD /path`.
    pub fn to(stream: TcpStream, request: &str, headers: &[&str]) -> Self {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        (&stream).write_all(format!("{request} HTTP/1.1\r\nHost: test\r\n{headers}\r\n").as_bytes()).unwrap();
        Self::read(BufReader::new(stream), request.starts_with("HEAD"))
    }

    pub fn read(mut stream: BufReader<TcpStream>, is_head: bool) -> Self {
        let mut lines = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let status = lines.next().expect("no reply").split(' ').nth(1).unwrap().parse().unwrap();
        let header = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        let headers: HashMap<_, _> = lines.filter_map(header).collect();
        let left = headers.get("content-length").filter(|_| !is_head).map_or(0, |length| length.parse().unwrap());
        Self { status, headers, left, stream }
    }

    /// Empty if it is missing.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    /// Up to `most` further bytes; fewer if the body ends or the connection breaks.
    pub fn take(&mut self, most: u64) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Err(error) = self.stream.by_ref().take(most.min(self.left)).read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        self.left -= bytes.len() as u64;
        bytes
    }

    pub fn rest(&mut self) -> Vec<u8> {
        self.take(u64::MAX)
    }

    #[track_caller]
    pub fn ok(mut self) -> Vec<u8> {
        let bytes = self.rest();
        assert_eq!((self.status, self.left), (200, 0), "{}", self.header("x-error-message"));
        bytes
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_slice(&self.ok()).unwrap()
    }

    pub fn error(&self) -> (u16, &str) {
        (self.status, self.header("x-error-code"))
    }
}
