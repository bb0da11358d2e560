//! How the encoder and its cached vectors are kept in a bundle: a checksum, then the value.

use lemmary_api::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Seeds the checksum, so that another layout reads as damage and not as nonsense.
const LAYOUT: u64 = 1;

pub fn damaged() -> Error {
    Error::new("the project's encoder is damaged or comes from another release; add the encoder to the project again")
}

pub fn write(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = postcard::to_extend(value, vec![0; 8]).map_err(Error::new)?;
    let checksum = xxh3_64_with_seed(&bytes[8..], LAYOUT);
    bytes[..8].copy_from_slice(&checksum.to_le_bytes());
    Ok(bytes)
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bytes.split_first_chunk() {
        Some((&checksum, body)) if u64::from_le_bytes(checksum) == xxh3_64_with_seed(body, LAYOUT) => {
            postcard::from_bytes(body).map_err(|_| damaged())
        }
        _ => Err(damaged()),
    }
}
