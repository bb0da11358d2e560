use super::{Language, WordList, fold};

impl Language {
    /// The sentences of a paragraph, without the white space around them.
    pub fn sentences<'a>(&self, paragraph: &'a str) -> Vec<&'a str> {
        let code = if self.code().is_empty() { "en" } else { self.code() };
        let mut sentences = Vec::new();
        let mut start = 0;
        for piece in sentencex::segment(code, paragraph) {
            let end = piece.as_ptr() as usize - paragraph.as_ptr() as usize + piece.len();
            if !self.ends_in_abbreviation(piece) {
                sentences.push(paragraph[start..end].trim());
                start = end;
            }
        }
        sentences.push(paragraph[start..].trim());
        sentences.retain(|sentence| !sentence.is_empty());
        sentences
    }

    fn ends_in_abbreviation(&self, piece: &str) -> bool {
        let last = piece.split_whitespace().next_back().unwrap_or_default();
        self.lists(WordList::Abbreviations, &fold(last.trim_start_matches(['(', '[', '"', '“', '«'])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abbreviations_do_not_end_a_sentence() {
        let count = |code, text| Language::new(code, None).sentences(text).len();
        assert_eq!(count("nl", "Hij bezocht o.a. Gent en Brugge. Daarna ging hij weg."), 2);
        assert_eq!(count("fr", "Voici M. Dupont. Il est là."), 2);
        assert_eq!(count("en", "Mr. Speaker, I return. We are at peace."), 2);
        assert_eq!(count("ja", "雨が降る。風が吹く。"), 2);
        assert_eq!(count("", " "), 0);
    }
}
