//! How the encoder and its cached vectors are kept in a bundle: a version, a checksum, then the value in postcard.
//!
//! The published model is not at hand when a bundle is opened, so a change to any serialised type
//! of this folder needs a new version, and a reader for the old one.

use lemmary_api::{Error, Result, refuse};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

const VERSION: u32 = 1;
const HEADER: usize = 12;

pub fn damaged() -> Error {
    Error::new("the project's encoder is damaged; add the encoder to the project again")
}

pub fn write(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = postcard::to_extend(value, vec![0; HEADER]).map_err(Error::new)?;
    let (header, body) = bytes.split_at_mut(HEADER);
    header[..4].copy_from_slice(&VERSION.to_le_bytes());
    header[4..].copy_from_slice(&xxh3_64(body).to_le_bytes());
    Ok(bytes)
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let (header, body) = bytes.split_at_checked(HEADER).ok_or_else(damaged)?;
    if header[4..] != xxh3_64(body).to_le_bytes() {
        return Err(damaged());
    }
    if header[..4] != VERSION.to_le_bytes() {
        refuse!("the project's encoder comes from a newer release of Lemmary; open it with that release");
    }
    postcard::from_bytes(body).map_err(|_| damaged())
}
