//! How long jobs say where they are.

/// Hears the name of a stage, in the user's words, and how much of it is done, from 0 to 1.
pub type Progress<'a> = &'a (dyn Fn(&str, f32) + Sync);

/// For callers that show no progress.
pub const QUIET: Progress<'static> = &|_, _| {};
