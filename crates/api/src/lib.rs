//! Everything that passes between Lemmary's doors (the app, the command line) and its engine.

mod citation;
mod error;
pub mod sources;
pub mod words;

pub use citation::{Citation, Quote};
pub use error::{Error, Result};
