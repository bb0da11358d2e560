//! Lemmary's engine: all of its logic, with no DOM, file system or clock.
//!
//! Each module imports only those before it, which is also the way that data flows.

pub mod progress;

pub mod text;

pub mod model;

pub mod formats;

pub mod bundle;

pub mod corpus;

pub mod vectors;

pub mod encoder;

pub mod project;

pub mod scorers;

pub mod suggest;

pub mod journal;

pub mod export;

pub mod handlers;
