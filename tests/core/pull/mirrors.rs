//! Mirrors: sources of bytes before the endpoint, and a stand-in when that is out of reach.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use hfcache::{
    Cache, DownloadOptions, ErrorKind, Hub, HubOptions, Model, NoticeKind, Pulled, Request, Response, Transport,
    TransportFailure,
};

use super::Sending;
use crate::support::*;

const MIRROR: &str = "https://mirror.invalid/secret-key";
const SMALL: usize = 100_000;
const LARGE: usize = 5 << 20;
const AMPLE: Duration = Duration::from_secs(60);

fn serving(number: u8, seed: u64, size: usize) -> MemoryHub {
    MemoryHub::new(
        commit(number),
        &[("m-Q4_0.gguf", &random_bytes(seed, size)), ("mmproj-F16.gguf", &random_bytes(9, 2000))],
    )
}

fn dead() -> impl Transport {
    Sending(|request: Request, response: Response| response.fail(TransportFailure::Unreachable, &request.url))
}

/// The requests to the mirror and to the endpoint.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<Request>>>);

impl Log {
    fn options(&self, endpoint: impl Transport, mirror: impl Transport) -> HubOptions {
        let log = self.clone();
        let mut options = options_over(Sending(move |request: Request, response| {
            log.0.lock().unwrap().push(request.clone());
            if request.url.starts_with(MIRROR) {
                mirror.send(request, response)
            } else {
                endpoint.send(request, response)
            }
        }));
        options.token("hf_token").mirror_timeout(AMPLE).clone()
    }

    /// How often the mirror and the endpoint were asked for bytes since the last call. No token may have gone astray.
    fn transfers(&self) -> [usize; 2] {
        let (mirror, endpoint): (Vec<_>, _) =
            self.0.lock().unwrap().drain(..).partition(|request| request.url.starts_with(MIRROR));
        assert!(mirror.iter().flat_map(|request| &request.headers).all(|(_, value)| !value.contains("hf_token")));
        [mirror, endpoint].map(|requests| requests.iter().filter(|request| request.url.contains("/resolve/")).count())
    }
}

/// With the notices about mirrors.
fn pull(hub: &Hub, name: &str) -> (hfcache::Result<Pulled<Model>>, usize) {
    let job = hub.pull(&name.parse().unwrap(), &DownloadOptions::new()).unwrap();
    assert!(job.wait(AMPLE));
    let notices = job.take_notices();
    assert!(!format!("{notices:?}").contains("secret-key"), "{notices:?}");
    (job.finish(), notices.iter().filter(|notice| notice.kind == NoticeKind::Mirror).count())
}

fn bytes_of(pulled: hfcache::Result<Pulled<Model>>) -> Vec<u8> {
    std::fs::read(pulled.unwrap().value.path()).unwrap()
}

#[test]
fn the_bytes_come_from_the_first_mirror_that_has_them() {
    for size in [SMALL, LARGE] {
        let list = format!(" {MIRROR}/empty/ ,,{MIRROR}");
        let (fixture, log, full) = (
            Fixture::with(|options| _ = options.variable("HFCACHE_MIRRORS", list)),
            Log::default(),
            serving(1, 1, size),
        );
        let mirrors = Sending(move |request: Request, response| match request.url.contains("/empty/") {
            true => MemoryHub::new(commit(1), &[]).send(request, response),
            false => full.send(request, response),
        });
        let (pulled, notices) =
            pull(&Hub::new(&fixture.cache, &log.options(serving(1, 1, size), mirrors)).unwrap(), "acme/tiny");
        assert!(bytes_of(pulled) == random_bytes(1, size));
        assert_eq!((notices, log.transfers()[1]), (0, 0));
    }
}

#[test]
fn one_that_is_dead_slow_or_wrong_is_skipped_after_one_notice() {
    type Fault = fn(Request, Response, usize);
    let drip = |_, response: Response, _| {
        response.status(206);
        while response.body(&[1]) {
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let silent = |_, response: Response, _| {
        while !response.is_cancelled() {
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let refusing = |_, response: Response, _| {
        response.status(500);
        response.finish();
    };
    let faults: [Fault; 6] = [
        |request, response, _| dead().send(request, response),
        silent,
        drip,
        refusing,
        |request, response, size| serving(1, 2, size).send(request, response),
        |request, response, size| serving(1, 2, size + 1).send(request, response),
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        for size in [SMALL, LARGE] {
            let (fixture, log) = (Fixture::new(), Log::default());
            let mut options =
                log.options(serving(1, 1, size), Sending(move |request, response| fault(request, response, size)));
            let hub =
                Hub::new(&fixture.cache, options.mirror(MIRROR).mirror_timeout(Duration::from_millis(200))).unwrap();
            let (pulled, notices) = pull(&hub, "acme/tiny");
            assert!(
                bytes_of(pulled) == random_bytes(1, size) && notices == 1,
                "fault {index}, {size} bytes, {notices} notices"
            );
            std::fs::remove_dir_all(fixture.root()).unwrap();
            log.transfers();
            assert_eq!((pull(&hub, "acme/tiny").1, log.transfers()[0]), (0, 0), "fault {index}");
        }
    }
}

#[test]
fn it_answers_for_an_endpoint_that_is_away_and_leaves_refs_and_lists_alone() {
    let (fixture, log) = (Fixture::new(), Log::default());
    let away = |mirror| Hub::new(&fixture.cache, log.options(dead(), mirror).mirror(MIRROR)).unwrap();
    let main = |cache: &Cache| cache.read_ref(&repo("acme/tiny"), &Default::default()).unwrap();
    let (pulled, notices) = pull(&away(serving(1, 1, SMALL)), "acme/tiny:Q4_0");
    assert_eq!((pulled.unwrap().is_fallback, notices, main(&fixture.cache)), (true, 1, Some(commit(1))));

    // What is cached answers first, and what is not comes without the ref.
    let newer = || MemoryHub::new(commit(2), &[("m-Q4_0.gguf", &weights(2)), ("m-Q8_0.gguf", &weights(3))]);
    assert!(bytes_of(pull(&away(newer()), "acme/tiny:Q4_0").0) == random_bytes(1, SMALL));
    assert!(bytes_of(pull(&away(newer()), "acme/tiny:Q8_0").0) == weights(3));
    assert_eq!(pull(&away(newer()), "acme/tiny:F16").0.unwrap_err().kind(), ErrorKind::Network);
    assert!(main(&fixture.cache) == Some(commit(1)) && !fixture.folder("acme/tiny").join("trees").exists());
    assert_eq!(log.transfers()[1], 0);
}

#[test]
fn a_bad_address_is_refused_by_its_variable_unless_the_option_overrides_it() {
    let fixture = Fixture::with(|options| _ = options.variable("HFCACHE_MIRRORS", "desktop:8080/secret-key"));
    let message = Hub::new(&fixture.cache, &options_over(dead())).unwrap_err().to_string();
    assert!(message.contains("HFCACHE_MIRRORS") && !message.contains("secret-key"), "{message}");
    Hub::new(&fixture.cache, options_over(dead()).mirror("")).unwrap();
}
