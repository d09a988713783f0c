//! The header of a file's new version, as it comes from the network. The first byte says which format it has.
#![no_main]

use std::sync::{Arc, LazyLock};

use hfcache::{Control, DownloadOptions, Hub, HubOptions, Request, Response, Revision, Transport};
use hfcache_fuzz::{Scratch, repo};

/// Large enough to be compared. All that follows the input is zeros.
const SIZE: usize = 5 << 20;
const NAMES: [&str; 2] = ["tiny.gguf", "tiny.safetensors"];

struct Server {
    name: &'static str,
    start: Vec<u8>,
}

impl Transport for Server {
    fn send(&self, request: Request, response: Response) {
        let range = request.headers.iter().find_map(|(_, value)| value.strip_prefix("bytes=")?.split_once('-'));
        let (commit, hash, name) = ("b".repeat(40), "c".repeat(64), self.name);
        let body = match range.map(|(first, last)| (first.parse().unwrap(), last.parse::<usize>().unwrap())) {
            Some((first, last)) => (first..=last).map(|at| self.start.get(at).copied().unwrap_or(0)).collect(),
            None if request.url.contains("/tree/") => {
                let lfs = format!(r#"{{"oid": "{hash}", "size": {SIZE}}}"#);
                format!(r#"[{{"type": "file", "path": "{name}", "size": {SIZE}, "oid": "{commit}", "lfs": {lfs}}}]"#)
                    .into()
            }
            None => Vec::from(format!(r#"{{"sha": "{commit}"}}"#)),
        };
        response.status(if range.is_some() { 206 } else { 200 });
        response.body(&body);
        response.finish();
    }
}

/// Each old file has one tensor, `w`, of a million zeros.
static OLD: LazyLock<Scratch> = LazyLock::new(|| {
    let (scratch, int, long) = (Scratch::default(), u32::to_le_bytes, u64::to_le_bytes);
    let counts = [&b"GGUF"[..], &int(3), &long(1), &long(0)].concat();
    let gguf = [&counts[..], &long(1), b"w", &int(1), &long(1_000_000), &int(0), &long(0)].concat();
    let json = br#"{"w": {"dtype": "F32", "shape": [1000000], "data_offsets": [0, 4000000]}}"#;
    for (name, mut bytes) in NAMES.into_iter().zip([gguf, [&long(json.len() as u64)[..], json].concat()]) {
        bytes.resize(SIZE, 0);
        scratch.write_in_snapshot(name, &bytes);
    }
    scratch
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let name = NAMES[usize::from(choice) % NAMES.len()];
    // With the right length before it, every input reaches the JSON.
    let length = if bytes.starts_with(b"{") { &(bytes.len() as u64).to_le_bytes()[..] } else { &[] };
    let server = Arc::new(Server { name, start: [length, bytes].concat() });
    let hub = Hub::new(&OLD.cache, HubOptions::new().endpoint("https://hub.invalid").transport(server)).unwrap();
    let estimate = hub.estimate(&repo(), &Revision::default(), &DownloadOptions::new(), &Control::new()).unwrap();
    assert!(estimate.needed_bytes == SIZE as u64 && estimate.expected_bytes() > 0);
});
