use crate::*;
use lemmary_engine::model::{LabelKind, NewExample, NewLabel};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

fn settings(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() }
}

/// Words among all the marks that some format gives a meaning.
const AWKWARD: &str = r#"([a-zé港🐝]{1,3}|[ ,;|"'<>&=+@\\\[\]-]|_x0041_|\]\]>){1,8}"#;

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(samples);

fn samples() -> Vec<Vec<u8>> {
    let others = [
        "# sent_id = 1\n1-2\tins\t_\t_\t_\t_\t_\t_\t_\t_\n1\tin\tin\tADP\t_\t_\t0\troot\t_\t_\n2\tdas\tder\tDET\t_\t_\t1\tdet\t_\t_\n",
        "<doc title=\"é\">\n<s>\nFog\tNN\tfog-n\n<g/>\n.\tSENT\t.\n</s>\n</doc>\n",
        "<html><title>é</title><p>Fog<br>rose.<nav>x</nav>",
        "2 2\nquay 0.5 0.1\ncafé 1 0\n",
        "Title: é\nDate: 1.2.1990\n*** START OF GUTENBERG\nThe ferry left the quay at dawn and did-\nnot come back.\n*** END OF GUTENBERG\n",
        "left\tkeyword\tright\n\"é \tdock\t.</s>\n",
        "level 1,level 2,synonyms\na,b,\"c, d\"\n,e\n",
    ];
    DICTIONARIES.into_iter().chain(THESAURI).map(fixture).chain(others.map(Vec::from)).collect()
}

proptest! {
    #![proptest_config(settings(3000))]

    #[test]
    fn a_damaged_file_is_read_and_exported_or_refused_by_name(
        sample in any::<prop::sample::Index>(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..40usize, "[\"<>&\\[\\]{}:/#@é\t\r\n,|0-9a -]{0,3}"), 1..4),
    ) {
        let mut bytes = sample.get(&SAMPLES).clone();
        for (at, length, text) in damage {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + length / 8 * length / 4).min(bytes.len()), text.bytes());
        }
        if let Err(error) = inspect("file", &bytes) {
            prop_assert_eq!(error.file.as_deref(), Some("file"));
        }
        let source = Original { name: "file", bytes: &bytes, options: &TableOptions::default() };
        if let Ok(read) = formats::read_dictionary("file", &bytes, source.options)
            && let Some(sense) = read.value.entries[0].senses.last()
        {
            let example = NewExample { entry: 0, sense: sense.id.clone(), quote: quote("A ", "dock", ".") };
            let changes = DictionaryChanges { examples: vec![example], senses: Vec::new() };
            if let Ok(exported) = export::dictionary(&source, &read.value, &changes, "") {
                prop_assert_eq!(formats::read_dictionary("file", &exported, source.options).err(), None, "{}", String::from_utf8_lossy(&exported));
            }
        }
        if let Ok(read) = formats::read_thesaurus("file", &bytes, source.options) {
            let label = NewLabel { concept: read.value.concepts[0].id.clone(), text: "dock".into(), kind: LabelKind::Alternative };
            if let Ok(exported) = export::thesaurus(Some(&source), &read.value, &ThesaurusChanges { labels: vec![label], ..Default::default() }, "") {
                prop_assert_eq!(formats::read_thesaurus("file", &exported, source.options).err(), None, "{}", String::from_utf8_lossy(&exported));
            }
        }
    }
}

proptest! {
    #![proptest_config(settings(500))]

    #[test]
    fn any_table_reads_back_as_it_was_written(
        rows in prop::collection::vec(prop::collection::vec(AWKWARD, 2), 1..4),
        extension in prop::sample::select(&["tsv", "csv", "xlsx"][..]),
    ) {
        prop_assume!(rows.iter().all(|row| !row.concat().trim().is_empty()));
        let written = export::table(&["left", "right"], &rows, extension).unwrap();
        prop_assert_eq!(formats::read_rows("file", &written, &["left", "right"], &[]).unwrap(), rows);
    }

    #[test]
    fn any_sentence_comes_back_from_any_dictionary(name in prop::sample::select(&DICTIONARIES[..]), left in AWKWARD, right in AWKWARD) {
        let quote = Quote { left, keyword: "dock".into(), right, source: Citation::default() };
        let changes = DictionaryChanges { examples: vec![NewExample { entry: 0, sense: "dock.2".into(), quote: quote.clone() }], senses: Vec::new() };
        let read = dictionary(export_dictionary(name, &fixture(name), &changes, &formats::extension(name)));
        let words = |text: &str| text.trim().trim_matches('"').split_whitespace().collect::<Vec<_>>().join(" ");
        let examples = &read.entries[0].senses.last().unwrap().examples;
        prop_assert_eq!(examples.iter().map(|text| words(text)).collect::<Vec<_>>(), [words(&quote.sentence())]);
    }

    #[test]
    fn any_label_comes_back_from_any_thesaurus(name in prop::sample::select(&THESAURI[..]), label in AWKWARD) {
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
        prop_assume!(!label.is_empty());
        let before = thesaurus(fixture(name));
        let new = NewLabel { concept: before.concepts[1].id.clone(), text: label.clone(), kind: LabelKind::Alternative };
        let changes = ThesaurusChanges { language: "en".into(), labels: vec![new], ..Default::default() };
        let mut after = thesaurus(export_thesaurus(name, &fixture(name), &changes, &formats::extension(name)));
        prop_assert_eq!(after.concepts[1].labels.pop().unwrap().text, label);
        prop_assert_eq!(after, before);
    }
}
