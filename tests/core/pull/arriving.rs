//! Reading a file while its job fetches it.

use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use hfcache::{
    Arrival, ArrivingFile, Begin, CachedFile, Content, Control, DownloadOptions, ErrorKind, Hub, Job, Pulled, Request,
    Response, Transport,
};

use super::Sending;
use crate::support::*;

const SIZE: usize = 200_000;
const NAME: &str = "model.bin";
const MINUTE: Duration = Duration::from_secs(60);

/// A job whose replies with bytes are whatever is sent into the channel. An empty piece ends one.
fn start(fixture: &Fixture) -> (Job<Pulled<CachedFile>>, Sender<Vec<u8>>) {
    let (server, (pieces, sent)) = (MemoryHub::new(commit(1), &[(NAME, &random_bytes(1, SIZE))]), channel::<Vec<u8>>());
    let sent = Mutex::new(sent);
    let transport = Sending(move |request: Request, response: Response| {
        if request.headers.iter().all(|(name, _)| *name != "range") {
            return server.send(request, response);
        }
        response.status(206);
        sent.lock().unwrap().iter().take_while(|piece| !piece.is_empty()).for_each(|piece| _ = response.body(&piece));
        response.finish();
    });
    let hub = Hub::new(&fixture.cache, options_over(transport).download_timeout(MINUTE)).unwrap();
    let job =
        hub.pull_file(&repo("acme/tiny"), &Default::default(), &path(NAME), DownloadOptions::new().for_others(true));
    (job.unwrap(), pieces)
}

/// Reads until it has `end` bytes in all, or finds something else.
fn read(reader: &mut ArrivingFile, got: &mut Vec<u8>, end: usize) -> hfcache::Result<Option<Arrival>> {
    while got.len() < end {
        let mut buffer = vec![0; end - got.len()];
        match reader.read_at(got.len() as u64, &mut buffer, MINUTE)? {
            Arrival::Bytes(length) => got.extend(&buffer[..length]),
            other => return Ok(Some(other)),
        }
    }
    Ok(None)
}

#[test]
fn bytes_are_read_as_they_come_and_the_job_has_the_rest() {
    let (fixture, bytes, mut got) = (Fixture::new(), random_bytes(1, SIZE), Vec::new());
    let (job, pieces) = start(&fixture);
    let mut reader = job.arriving(&path(NAME));
    pieces.send(bytes[..1000].to_vec()).unwrap();
    assert_eq!((read(&mut reader, &mut got, 1000).unwrap(), &got[..]), (None, &bytes[..1000]));
    assert_eq!(reader.read_at(1000, &mut [0], Duration::ZERO).unwrap(), Arrival::Pending);
    pieces.send(bytes[1000..].to_vec()).unwrap();
    drop(pieces);
    assert_eq!(read(&mut reader, &mut got, SIZE + 1).unwrap(), Some(Arrival::Ended));
    assert!(bytes.starts_with(&got) && std::fs::read(job.finish().unwrap().value.path()).unwrap() == bytes);
}

#[test]
fn a_wrong_file_never_gives_its_last_byte() {
    let (fixture, mut got) = (Fixture::new(), Vec::new());
    let (job, pieces) = start(&fixture);
    let mut reader = job.arriving(&path(NAME));
    pieces.send(vec![7; 1000]).unwrap();
    read(&mut reader, &mut got, 1000).unwrap();
    pieces.send(vec![7; SIZE - 1000]).unwrap();
    assert_eq!(read(&mut reader, &mut got, SIZE).unwrap_err().kind(), ErrorKind::Mismatch);
    assert!(got.len() < SIZE);
}

#[test]
fn a_partials_bytes_are_held_back_and_a_second_try_fails_whoever_read_from_the_first() {
    let (fixture, bytes) = (Fixture::new(), random_bytes(1, SIZE));
    let content = Content::new(sha256(&bytes), SIZE as u64);
    let Ok(Begin::Writer(writer)) =
        fixture.cache.begin_write(&destination("acme/tiny", 1, NAME), &content, &Control::new())
    else {
        panic!()
    };
    writer.write_at(0, &[7; 1000]).unwrap();
    drop(writer);
    let (job, pieces) = start(&fixture);
    let [mut from_start, mut from_middle] = [(); 2].map(|()| job.arriving(&path(NAME)));
    pieces.send(bytes[1000..2000].to_vec()).unwrap();
    assert_eq!(from_middle.read_at(1000, &mut [0], MINUTE).unwrap(), Arrival::Bytes(1));
    assert_eq!(from_start.read_at(0, &mut [0], Duration::ZERO).unwrap(), Arrival::Pending);
    [&bytes[2000..], &[], &bytes, &[]].iter().for_each(|piece| pieces.send(piece.to_vec()).unwrap());
    assert!(job.finish().is_ok());
    assert_eq!(from_middle.read_at(1001, &mut [0], MINUTE).unwrap_err().kind(), ErrorKind::Mismatch);
    assert_eq!(from_start.read_at(0, &mut [0], MINUTE).unwrap(), Arrival::Ended);
}
