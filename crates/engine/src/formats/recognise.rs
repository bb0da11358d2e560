//! Tells a file's format from its first bytes.

use super::{Warnings, decode};
use lemmary_api::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Turtle,
    Text,
}

/// Files that users are likely to try, with the way on.
const UNREADABLE: [(&[u8], &str); 8] = [
    (b"\xba\x16\x4f\x2f", "this is a fastText model; use the .vec file that comes with it"),
    (b"%PDF-", "this is a PDF; save its text as plain text or DOCX first"),
    (b"\xd0\xcf\x11\xe0", "this is an old or password-protected Office file; save it as DOCX or XLSX first"),
    (b"{\\rtf", "this is an RTF file; save it as DOCX or plain text first"),
    (b"BZh91AY", "this is a bzip2 archive; unpack it first"),
    (b"\xfd7zXZ", "this is an xz archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "this is a Zstandard archive; unpack it first"),
    (b"SQLite format", "this is a database; export its content as CSV first"),
];

pub fn recognise(name: &str, bytes: &[u8]) -> Result<Format> {
    let head = &bytes[..bytes.len().min(decode::PIECE_BYTES)];
    if let Some((_, advice)) = UNREADABLE.iter().find(|(mark, _)| head.starts_with(mark)) {
        refuse!("{advice}");
    }
    let text = decode::decode(head, &mut Warnings::default()).text;
    Ok(if extension(name) == "ttl" || text.contains("@prefix") { Format::Turtle } else { Format::Text })
}

/// In lower case, looking past `.gz`.
pub fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}
