//! More than one folder: layers, copying and moving, and the files of other apps.

mod copying;
mod layers;
mod moving;
mod other_apps;
mod recipes;
mod world;
