//! Generates the C header into `OUT_DIR`. A test compares it with `include/hfcache.h`, and `make header` copies it there.

use std::env::var;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");

    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    let mut version = format!("\n#define HFC_VERSION \"{}\"", var("CARGO_PKG_VERSION")?);
    for part in ["MAJOR", "MINOR", "PATCH"] {
        version += &format!("\n#define HFC_VERSION_{part} {}", var(format!("CARGO_PKG_VERSION_{part}"))?);
    }
    config.after_includes = Some(version);
    let header = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs").generate()?;
    header.write_to_file(Path::new(&var("OUT_DIR")?).join("hfcache.h"));

    if var("CARGO_CFG_TARGET_OS")? == "linux" {
        // A host's thread may end after `dlclose`, and then runs the destructors that Rust left on it.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
    Ok(())
}
