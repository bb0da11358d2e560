use js_sys::Uint8Array;
use send_wrapper::SendWrapper;
use std::cell::RefCell;
use std::io::{Error, ErrorKind, Read, Result, Seek, SeekFrom};
use std::rc::Rc;
use web_sys::{Blob, FileReaderSync};

/// A file that the page has lent. The page may put a fuller copy in its place.
pub type Lent = Rc<RefCell<Blob>>;

/// Reads a blob where it lies, so that a large bundle is never loaded whole.
pub struct BlobReader {
    blob: SendWrapper<Lent>,
    place: u64,
}

impl BlobReader {
    pub fn new(blob: Lent) -> Self {
        Self { blob: SendWrapper::new(blob), place: 0 }
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let slice =
            self.blob.borrow().slice_with_f64_and_f64(self.place as f64, (self.place + buffer.len() as u64) as f64);
        let read = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes =
            Uint8Array::new(&read.map_err(|_| Error::other("the file was moved or changed. Choose it again."))?.into());
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        self.place += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(offset) => (self.blob.borrow().size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.place.checked_add_signed(offset),
        };
        self.place = place.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.place)
    }
}
