//! All floors at once: beside Python and other users, on odd disks, and against a model.

#[cfg(target_os = "linux")]
mod lab;
#[cfg(target_os = "linux")]
mod machine;
mod model;
#[cfg(unix)]
mod python;
