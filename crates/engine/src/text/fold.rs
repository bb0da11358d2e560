use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// The spelling by which words are matched: lower case, composed accents, one apostrophe and one
/// hyphen. Never shown or exported.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(text);
    }
    if text.is_ascii() {
        return Cow::Owned(text.to_ascii_lowercase());
    }
    let plain = text.chars().filter_map(|c| match c {
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        '’' | 'ʼ' => Some('\''),
        '‐' | '‑' => Some('-'),
        // Its lower case is `i` with a second, combining dot.
        'İ' => Some('i'),
        _ => Some(c),
    });
    Cow::Owned(plain.nfkc().collect::<String>().to_lowercase())
}

/// An id derived from content, the same whatever the spacing or the encoding of accents.
///
/// Journals hold these ids, so the recipe must never change.
pub fn fingerprint(parts: &[&str]) -> String {
    let spaced = parts.iter().map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    let text: String = spaced.collect::<Vec<_>>().join("\u{1f}").nfc().collect();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_accent_encoding_and_typography() {
        assert_eq!(fold("Cafe\u{301}"), "café");
        assert_eq!(fold("L’ÉTÉ"), "l'été");
        assert_eq!(fold("of\u{ad}ﬁce"), "office");
        assert_eq!(fold("Größe"), "größe");
    }

    #[test]
    fn fingerprints_are_fixed_and_ignore_spacing() {
        assert_eq!(fingerprint(&["café  noir ", "noun"]), fingerprint(&["cafe\u{301} noir", "noun"]));
        assert_ne!(fingerprint(&["a b", "c"]), fingerprint(&["a", "b c"]));
        assert_eq!(fingerprint(&["harbour", "noun"]), "2c62bc3054d442e3");
    }
}
