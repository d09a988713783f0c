//! Generates the C headers and the description of the ABI into `OUT_DIR`. `make header` takes them from there.

#[path = "src/ffi/generate/mod.rs"]
mod generate;

use std::env::var;

fn main() -> generate::Result<()> {
    println!("cargo::rerun-if-changed=src/ffi");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    generate::write_all(var("OUT_DIR")?.as_ref())?;

    if var("CARGO_CFG_TARGET_OS")? == "linux" {
        // A host's thread may end after `dlclose`, and then runs the destructors that Rust left on it.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
    Ok(())
}
