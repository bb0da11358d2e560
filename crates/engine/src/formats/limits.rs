//! How much a file may ask of us. `docs/formats.md` states the same figures.

use lemmary_api::{Error, Result, refuse};
use std::cell::Cell;
use std::io::{self, BufReader, Read};
use std::rc::Rc;

/// Of a file that is read whole, once unpacked. Corpora in text formats and vectors are streamed.
pub const FILE_BYTES: u64 = 1 << 30;
pub const ENTRIES: usize = 1_000_000;
pub const CONCEPTS: usize = 500_000;
pub const COLUMNS: usize = 1024;
pub const DIMENSIONS: usize = 4096;
/// Of XML elements.
pub const NESTING: usize = 200;
pub const XML_ENTITIES: usize = 5000;
/// How many times its own size an XML file's entities may add to it, past the first megabyte.
pub const ENTITY_GROWTH: u64 = 10;
/// Compressed data may grow to this size freely, and past it [`INFLATION`] times.
const FREELY_INFLATED_BYTES: u64 = 128 << 20;
const INFLATION: u64 = 100;

pub fn check_count(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        refuse!("it has more than {limit} {things}, which is the limit; split it into several files");
    }
    Ok(())
}

pub fn check_inflation(packed: u64, unpacked: u64) -> Result<()> {
    if unpacked > FREELY_INFLATED_BYTES && unpacked / INFLATION > packed {
        refuse!("it unpacks to more than {INFLATION} times its size, which is the limit; unpack it yourself first");
    }
    Ok(())
}

pub fn read_whole(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES {
        refuse!("it holds more than 1 GB, which is the limit for this format; split it into several files");
    }
    Ok(())
}

/// Unpacks a gzip stream, and fails as soon as it grows past the limit.
pub struct Gunzip<R: Read> {
    decoder: flate2::bufread::MultiGzDecoder<BufReader<Counted<R>>>,
    packed: Rc<Cell<u64>>,
    unpacked: u64,
}

struct Counted<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

impl<R: Read> Gunzip<R> {
    pub fn new(input: R) -> Self {
        let packed = Rc::new(Cell::new(0));
        let buffered = BufReader::with_capacity(1 << 16, Counted(input, packed.clone()));
        Self { decoder: flate2::bufread::MultiGzDecoder::new(buffered), packed, unpacked: 0 }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |cause| Error::new(format!("the gzip data is damaged or cut short ({cause})"));
        let count = self.decoder.read(buffer).map_err(|cause| io::Error::other(damaged(cause)))?;
        self.unpacked += count as u64;
        check_inflation(self.packed.get(), self.unpacked).map_err(io::Error::other)?;
        Ok(count)
    }
}
