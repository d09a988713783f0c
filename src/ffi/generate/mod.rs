//! The part of `build.rs` that reads `src/ffi`. It is not compiled into the library.

mod declarations;
mod description;
mod headers;
mod source;

use std::fs;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Writes the C headers, the description that the bindings are generated from, and the list of rows and handles that
/// `exported_types.rs` includes.
pub fn write_all(out: &Path) -> Result<()> {
    let (modules, include) = (source::read_modules()?, out.join("include"));
    fs::write(out.join("exported_types.rs"), description::exported_types(&modules))?;
    fs::write(out.join("abi.json"), description::describe(&modules))?;
    if include.exists() {
        fs::remove_dir_all(&include)?;
    }
    fs::create_dir_all(include.join("hfcache"))?;
    for (path, text) in headers::headers(&modules, declarations::run_cbindgen(&modules, out)?)? {
        fs::write(include.join(path), text)?;
    }
    Ok(())
}
