//! Reusing the files of other apps, listing those that are held twice, and exporting links.

use std::fs;
use std::os::unix::fs::MetadataExt;

use hfcache::{Content, Control};

use super::world::*;
use crate::support::*;

#[test]
fn a_download_reuses_what_has_the_hash_and_keeps_its_own_copy() {
    let (own, Some(server)) = (Fixture::new(), LoopbackHub::start()) else { return };
    let [named, renamed, faked, unknown] = [1, 2, 3, 4].map(|seed| random_bytes(seed, 2 << 20));
    server.serve(NAME, &[("a.gguf", &named), ("b.gguf", &renamed), ("c.gguf", &faked), ("config.json", b"{}")]);
    let apps = own.outside("apps");
    write(&apps.join(format!("ollama/blobs/sha256-{}", sha256(&named))), &named);
    write(&apps.join(format!("ollama/blobs/sha256-{}", sha256(&faked))), &unknown);
    let theirs = write(&apps.join("comfy/x/mine.bin"), &renamed);
    write(&apps.join("comfy/settings"), "{}");
    link(&apps, &apps.join("comfy/loop"));
    let before = fingerprint(&apps);
    let line = format!("download acme/tiny --reuse {0}/ollama --reuse {0}/comfy", apps.display());
    own.online(&server, &line).exits(0).says("reused 4.2M");
    assert_eq!((fetched(&server), fingerprint(&apps)), (vec!["c.gguf".into()], before));
    let single = Fixture::new();
    single.online(&server, &line.replace("tiny", "tiny b.gguf")).exits(0).says("reused 2.1M");
    assert_eq!(fetched(&server), [""; 0]);
    fs::write(theirs, &unknown).unwrap();
    assert_eq!(under_main(&own.cache, "b.gguf"), Some(renamed));
    own.ok("verify");
    own.online(&server, "download acme/tiny --reuse /no/such/folder").exits(1).says("cannot look in");
}

#[test]
fn a_download_into_a_plain_folder_reuses_too() {
    let (own, Some(server)) = (Fixture::new(), LoopbackHub::start()) else { return };
    let [held, lacking, other] = [1, 2, 3].map(|seed| random_bytes(seed, 2 << 20));
    let commit = server.serve(NAME, &[("a.gguf", &held), ("twin.gguf", &held), ("b.gguf", &lacking)]);
    let (theirs, plain) = (write(&own.outside("app/mine.bin"), &held), own.outside("plain"));
    write(&own.outside("app/same-size.bin"), &other);
    let line = format!("download acme/tiny --reuse {} --local-dir {}", own.outside("app").display(), plain.display());
    own.harmless(|| own.online(&server, &line).exits(0).says("reused 2.1M"));
    assert_eq!(fetched(&server), ["b.gguf"]);

    let pinned = format!("{line} --revision {commit}");
    fs::remove_file(plain.join("a.gguf")).unwrap();
    own.offline(&pinned).exits(0).says("reused 2.1M");
    fs::remove_file(plain.join("b.gguf")).unwrap();
    own.offline(&pinned).exits(1).says("b.gguf");
    own.online(&server, &line.replace("tiny", "tiny b.gguf")).exits(0);
    fs::write(theirs, &other).unwrap();
    let read = |name| fs::read(plain.join(name)).unwrap();
    assert!(["a.gguf", "twin.gguf", "b.gguf"].map(read) == [held.clone(), held, lacking]);
}

#[test]
fn only_the_file_of_the_right_size_is_read() {
    let (own, read) = (Fixture::new(), std::cell::RefCell::new(Vec::new()));
    (1..300).for_each(|size| _ = write(&own.outside(&format!("app/{size}")), random_bytes(size, size as usize)));
    let wanted = [(destination(NAME, 1, "file"), Content::new(git_sha1(&random_bytes(77, 77)), 77))];
    let control = Control::new().with_file_progress(|progress, _| read.borrow_mut().push(progress.total_bytes));
    assert_eq!(own.cache.reuse(&[own.outside("app")], &wanted, &control).unwrap(), 77);
    assert_eq!(*read.borrow(), [77, 77]);
    assert_eq!(own.cache.reuse(&[own.outside("app")], &wanted, &control).unwrap(), 0);
}

#[test]
fn duplicates_are_the_copies_that_take_space() {
    let own = stocked(Fixture::new());
    let ollama = write(&own.outside(&format!(".ollama/models/blobs/sha256-{}", sha256(&weights(1)))), weights(1));
    let studio = write(&own.outside(".lmstudio/models/acme/tiny/renamed.gguf"), weights(2));
    write(&studio.with_file_name("same-size.gguf"), weights(9));
    fs::hard_link(&studio, studio.with_file_name("second-name.gguf")).unwrap();
    for kind in ["hard", "symbolic"] {
        own.run_with(&format!("export acme/tiny --link {kind}"), [studio.with_file_name(kind)]).exits(0);
    }
    let mut command = own.hfcache();
    command.env("HOME", own.outside("")).env("OLLAMA_MODELS", "~/.ollama/models").arg("duplicates");
    own.harmless(|| crate::runner::Ran::of(&mut command).exits(0).prints("2 files held twice, 131.1K"));
    let rows = crate::runner::Ran::of(command.arg("--json")).json();
    assert_eq!((rows[0]["path"].as_str(), rows[1]["path"].as_str()), (studio.to_str(), ollama.to_str()));
}

#[test]
fn a_hard_link_outlasts_a_removal_and_a_symlink_does_not() {
    let (own, disk) = (stocked(Fixture::new()), on_other_disk());
    let export = |kind: &str| own.run_with(&format!("export acme/tiny --link {kind}"), [own.outside(kind)]).exits(0);
    ["hard", "symbolic", "hard", "symbolic"].into_iter().for_each(|kind| _ = export(kind));
    let (hard, symbolic) = (own.outside("hard/sub/m-Q8_0.gguf"), own.outside("symbolic/sub/m-Q8_0.gguf"));
    assert!(symbolic.is_symlink() && symbolic.metadata().unwrap().ino() == hard.symlink_metadata().unwrap().ino());
    own.run_with("export acme/tiny --link hard", [disk.outside("far")]).exits(1).says("another disk");
    own.ok("rm model/acme/tiny --yes").prints("freed 0B");
    assert_eq!((fs::read(hard).unwrap(), symbolic.exists()), (weights(2), false));
}
