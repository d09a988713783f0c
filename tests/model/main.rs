//! Models: naming, choosing, finding, describing, removing, protecting, evicting, fetching and updating them.

#[path = "../support/mod.rs"]
mod support;

mod evicting;
mod facts;
#[cfg(all(unix, feature = "hub"))]
mod fetching;
mod finding;
mod layouts;
mod leasing;
mod names;
mod properties;
mod removing;
mod selecting;
#[cfg(all(unix, feature = "hub"))]
mod updating;
mod whole;
mod world;
