//! One HTML file that holds the app and a project.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lemmary_api::team::Included;
use lemmary_api::{Error, Result};

/// In a packed page, the app stands before this and the project after it.
const PROJECT: &str = "<!--project-->";
/// Browsers limit the length of a string, so a file is spread over elements of this many bytes.
const PIECE: usize = 3 << 20;

/// Puts a project into a `lemmary.html`, in place of the one that it holds.
pub fn pack(app: &[u8], included: &Included, bundle: &[u8], journal: Option<&str>) -> Result<Vec<u8>> {
    // The app's own script names the marker too, so the last one counts.
    let end = memchr::memmem::rfind(app, PROJECT.as_bytes()).ok_or_else(|| Error::new("this is not a lemmary.html"))?;
    let mut page = String::from_utf8(app[..end].to_vec()).map_err(|_| Error::new("this is not a lemmary.html"))?;
    page.reserve(bundle.len() / 3 * 4 + 4096);
    // Only base64 and JSON without `<` follow, so no text of the user's can become markup.
    let described = serde_json::to_string(included).map_err(Error::new)?.replace('<', "\\u003c");
    page += &format!("{PROJECT}<script type=\"application/json\" data-project data-included>{described}</script>");
    for (name, bytes) in [("journal.jsonl", journal.unwrap_or_default().as_bytes()), ("project.lemmary", bundle)] {
        for piece in bytes.chunks(PIECE) {
            page += &format!("<script type=\"application/octet-stream\" data-project data-file=\"{name}\">");
            STANDARD.encode_string(piece, &mut page);
            page += "</script>";
        }
    }
    Ok((page + "</body></html>\n").into_bytes())
}
