//! Our Xet hash against the listed vectors and against `hf_xet`.

use sha2::{Digest, Sha256};

use crate::world::*;

fn stream(length: usize) -> Vec<u8> {
    (0u32..).flat_map(|block| Sha256::digest(block.to_string())).take(length).collect()
}

#[test]
fn the_listed_vectors_hold() {
    let world = Fixture::new();
    for (bytes, hash) in [
        (Vec::new(), "0000000000000000000000000000000000000000000000000000000000000000"),
        (b"hello".to_vec(), "48a3213a086cad271381aafe47232eb5df291a963cebbfec071972eff45eb422"),
        (vec![0; 1 << 20], "1e671fe124cea35586b1d1c30b9d4fc6b4e05ee60c93406986444f7c23d54056"),
        (stream(8192), "558052faa0eb4256ede00128835a7587430845fa0a160daef8e3d0c548fa4089"),
        (stream(200_000), "ab70643b6c2453dbdda7147aa2a79e2f59784adcd81d0b547c2622e0f582e099"),
        (stream(5_000_000), "4c98c2576a8e3074788c8d5296aabaea5c1e6453adcf4ad1df81d91ce95da947"),
    ] {
        let hashes = hash_file(write(&world.outside("file"), &bytes), &control()).unwrap();
        assert_eq!(
            (hashes.xet_hash.as_str(), hashes.sha256, hashes.git_sha1),
            (hash, sha256(&bytes), git_sha1(&bytes))
        );
    }
}

/// The name under which the store files `bytes`, when each write of them reaches the hasher on its own.
#[cfg(unix)]
pub fn stored_name(bytes: &[u8], mut next_length: impl FnMut() -> usize) -> String {
    use std::io::Write;

    let (world, mut rest) = (Fixture::new(), bytes);
    let content = Content::new(sha256(bytes), bytes.len() as u64);
    let Ok(Begin::Writer(mut writer)) = world.cache.begin_write(&destination(A, 1, "a"), &content, &control()) else {
        panic!()
    };
    while let Some(step) = rest.split_off(..next_length().min(rest.len())).filter(|step| !step.is_empty()) {
        writer.write_all(step).and_then(|()| writer.flush()).unwrap();
    }
    let shared = writer.commit(&control()).unwrap().path().canonicalize().unwrap();
    shared.file_name().unwrap().to_str().unwrap().to_owned()
}

#[cfg(unix)]
pub fn oracle(python: &Path, files: &[PathBuf]) -> Vec<String> {
    let script = "import sys, hf_xet\nfor found in hf_xet.hash_files(sys.argv[1:]): print(found.hash)";
    run(Fixture::new().command(python).args(["-c", script]).args(files)).lines().map(str::to_owned).collect()
}

/// Where the chunks of `bytes` end, by the rule as it is written, with no shortcut.
#[cfg(unix)]
fn boundaries(bytes: &[u8]) -> Vec<usize> {
    let (mut ends, mut hash) = (vec![0], 0u64);
    for (index, &byte) in bytes.iter().enumerate() {
        hash = (hash << 1).wrapping_add(gearhash::DEFAULT_TABLE[usize::from(byte)]);
        let length = index + 1 - ends[ends.len() - 1];
        if length == 131_072 || (length >= 8192 && hash >> 48 == 0) {
            ends.push(index + 1);
            hash = 0;
        }
    }
    ends.split_off(1)
}

#[test]
#[cfg(unix)]
fn it_equals_hf_xet_around_every_boundary_however_the_writes_are_split() {
    let Some(python) = python_tool("python") else { return };
    let (world, random, zeros) = (Fixture::new(), stream(1_500_000), vec![0; 1_400_000]);
    let mut contents: Vec<&[u8]> = Vec::new();
    for bytes in [&random, &zeros] {
        for end in boundaries(bytes).into_iter().chain([8192 - 65, 8192, 1 << 20]) {
            contents.extend([end - 1, end, end + 1].iter().filter_map(|&end| bytes.get(..end)));
        }
    }
    // A boundary that falls just before, at and just after the least size of a chunk.
    let first = boundaries(&random)[0];
    contents.extend((8190..8195).map(|length| &random[first - length..first + 20_000]));

    let files: Vec<_> =
        contents.iter().enumerate().map(|(index, bytes)| write(&world.outside(&index.to_string()), bytes)).collect();
    let (expected, mut rng) = (oracle(&python, &files), fastrand::Rng::with_seed(1));
    assert!(expected.len() == contents.len() && expected.len() > 100);
    for (bytes, expected) in contents.into_iter().zip(expected) {
        let longest = [70, 9000, 200_000][rng.usize(usize::from(bytes.len() > 200_000)..3)];
        assert_eq!(stored_name(bytes, || rng.usize(1..longest)), expected, "{} bytes", bytes.len());
    }
}
