//! Users' files in, and the same files back out.

mod tables;
