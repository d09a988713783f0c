//! The `hf-hub` crate's side of the benchmark. It takes and prints what `native.c` does.

use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, job, root] = arguments.as_slice() else { return Err("usage: hf-hub-peer scan|lookup ROOT".into()) };
    let client = hf_hub::HFClient::builder().cache_dir(root).build_sync()?;
    let scan = || -> Result<u64, Box<dyn Error>> {
        let info = client.scan_cache().send()?;
        let files = info.repos.iter().flat_map(|repo| &repo.revisions).flat_map(|revision| &revision.files);
        Ok(files.map(|file| file.size_on_disk).sum())
    };
    let lookup = || -> Result<u64, Box<dyn Error>> {
        for index in 0..20_000 {
            let repo = client.model("org", format!("repo{}", index % 200));
            repo.download_file().filename(format!("file{}.bin", index % 25)).local_files_only(true).send()?;
        }
        Ok(20_000)
    };
    let work: &dyn Fn() -> _ = if job == "scan" { &scan } else { &lookup };
    work()?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()).ok_or("no VmHWM")?;
    let start = Instant::now();
    let result = work()?;
    println!("{} {result} {peak}", start.elapsed().as_nanos());
    Ok(())
}
