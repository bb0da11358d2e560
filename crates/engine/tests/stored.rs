//! What users have stored opens whole, and what is damaged or foreign is refused without harm.

mod support;

use lemmary_api::decisions::{Decision, SenseLabel};
use lemmary_api::journal::AddJournal;
use lemmary_api::project::{Build, Describe, Export, Exported};
use lemmary_api::senses::{Cursor, OpenDesk, Queue, Showing};
use lemmary_api::team::Pack;
use lemmary_api::{Answer, Result};
use lemmary_engine::journal::JournalFile;
use std::io::{Cursor as Reader, Read, Write};
use support::Desk;

const BUNDLE: &[u8] = include_bytes!("../../../tests/fixtures/stored/bundle-1.lemmary");
const JOURNAL: &str = include_str!("../../../tests/fixtures/stored/journal-1.jsonl");

/// The bundle with each part changed as `change` likes, and its checksums right.
fn rewritten(mut change: impl FnMut(&str, &mut Vec<u8>)) -> Vec<u8> {
    let (mut old, mut new) =
        (zip::ZipArchive::new(Reader::new(BUNDLE)).unwrap(), zip::ZipWriter::new(Reader::new(Vec::new())));
    for index in 0..old.len() {
        let (mut part, mut bytes) = (old.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        let name = part.name().unwrap().into_owned();
        change(&name, &mut bytes);
        new.start_file(name, zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        new.write_all(&bytes).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn with_manifest(field: &str, value: u32) -> Vec<u8> {
    rewritten(|name, bytes| {
        if name == "manifest.json" {
            let mut manifest: serde_json::Value = serde_json::from_slice(bytes).unwrap();
            manifest[field] = value.into();
            *bytes = manifest.to_string().into_bytes();
        }
    })
}

fn open_desk(headword: &str) -> OpenDesk {
    let queue = Queue { headword: headword.into(), size: 20, ..Queue::default() };
    OpenDesk { queue, showing: Showing::All, cursor: Cursor::FirstUndecided, anchor: None, window: 0..50 }
}

fn export(desk: &mut Desk, what: Exported) -> Result<String> {
    Ok(String::from_utf8_lossy(&desk.workbench.answer(Export { what, extension: None })?.bytes).into_owned())
}

#[test]
fn version_1_opens_whole_whether_or_not_its_derived_parts_can_be_read() {
    for bundle in [BUNDLE.to_vec(), with_manifest("derived", 0)] {
        let mut desk = Desk::of("a");
        desk.open(&bundle).unwrap();
        let merged = desk.call(AddJournal { file: desk.file("journal.jsonl", JOURNAL) });
        assert_eq!((merged.new_events, merged.damage.len()), (JOURNAL.lines().count() - 1, 0));
        assert_eq!(desk.workbench.journal().judgements(), 6);
        let (counts, project) = (desk.call(Describe).counts, desk.workbench.project().unwrap());
        assert_eq!((counts.sentences, counts.items, counts.senses, counts.concepts), (5, 1, 2, 2));
        assert!(project.corpus().is_parsed());
        let rows = desk.call(open_desk("bank")).rows;
        assert_eq!((rows.len(), rows.iter().filter(|row| row.decided).count()), (5, 2));
        assert!(export(&mut desk, Exported::Dictionary).unwrap().contains("We sat on the bank."));
        assert!(export(&mut desk, Exported::Thesaurus).unwrap().contains("stream"));
        assert!(export(&mut desk, Exported::Vectors).unwrap().contains("river "));
    }
}

#[test]
fn a_version_1_journal_is_written_back_as_it_was() {
    let read = JournalFile::read("journal.jsonl", JOURNAL.as_bytes()).unwrap();
    assert_eq!(JournalFile::write(&read.project, &read.events), JOURNAL);
}

#[test]
fn a_newer_truncated_or_foreign_bundle_is_refused_and_the_open_one_stays() {
    let mut desk = Desk::of("a");
    desk.open(BUNDLE).unwrap();
    assert!(desk.open(&with_manifest("format", 2)).unwrap_err().cause.contains("newer"));
    for length in (0..BUNDLE.len()).step_by(97) {
        assert!(desk.open(&BUNDLE[..length]).unwrap_err().cause.contains("not a Lemmary bundle"));
    }
    assert_eq!(desk.call(Describe).id, "fixture");
}

/// `LEMMARY_FUZZ_ROUNDS` makes this and the next a longer search.
fn rounds() -> u64 {
    std::env::var("LEMMARY_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap())
}

fn mutate(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len().max(1));
        match random.u8(..8) {
            _ if bytes.is_empty() => bytes.push(random.u8(..)),
            0 => bytes.truncate(at),
            1 => _ = bytes.remove(at),
            2 => bytes.insert(at, 0xff),
            3..=5 => bytes[at] = random.u8(..16),
            _ => bytes[at] = random.u8(..),
        }
    }
}

#[test]
fn no_change_to_a_bundles_parts_causes_a_panic() {
    let parts = zip::ZipArchive::new(Reader::new(BUNDLE)).unwrap().len();
    for seed in 0..rounds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let (chosen, mut number) = (random.usize(..parts), 0..);
        let bundle = rewritten(|_, bytes| {
            if number.next() == Some(chosen) {
                mutate(bytes, &mut random);
            }
        });
        let used = std::panic::catch_unwind(|| {
            let mut desk = Desk::of("a");
            if desk.open(&bundle).is_ok() {
                _ = desk.workbench.answer(open_desk("bank"));
                _ = [Exported::Dictionary, Exported::Thesaurus, Exported::Vectors].map(|what| export(&mut desk, what));
                _ = desk
                    .workbench
                    .answer(Build { update: Some(desk.file("old.lemmary", &bundle)), ..Build::default() });
            }
        });
        assert!(used.is_ok(), "seed {seed}");
    }
}

#[test]
fn no_change_to_a_journal_causes_a_panic_or_costs_the_lines_around_it() {
    for seed in 0..rounds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut lines: Vec<Vec<u8>> = JOURNAL.lines().map(Into::into).collect();
        let damaged = random.usize(1..lines.len());
        mutate(&mut lines[damaged], &mut random);
        let mut desk = Desk::of("a");
        desk.open(BUNDLE).unwrap();
        let merged = desk.call(AddJournal { file: desk.file("journal.jsonl", lines.join(&b'\n')) });
        assert!(merged.new_events + merged.known_events >= lines.len() - 2, "seed {seed}");
        desk.call(open_desk("bank"));
        _ = [Exported::Labels, Exported::Changes].map(|what| export(&mut desk, what).unwrap());
    }
}

#[test]
fn a_rebuild_keeps_the_id_and_every_decision() {
    let dictionary = |first: &str, second: &str| {
        format!("headword\tpos\tsense\tdefinition\nbank\tnoun\t1\t{first}\nbank\tnoun\t2\t{second}\n")
    };
    let mut desk = Desk::of("a");
    let old = desk.build(desk.plan("We sat on the bank all day.", &dictionary("the side of a river", "a lender"), ""));
    let (shown, id) = (desk.call(open_desk("bank")), desk.call(Describe).id);
    let label = SenseLabel::Senses(vec![shown.senses[0].reference.clone()]);
    desk.decide(Decision::Sense { usage: shown.current.unwrap().usage, label });
    let events = desk.workbench.take_unstored();

    let plan = desk.plan(
        "The bank is shut today.\nWe  sat on the bank all day.",
        &dictionary("a lender", "the side of a river"),
        "",
    );
    desk.build(Build { update: Some(desk.file("old.lemmary", old)), ..plan });
    desk.workbench.restore(events);
    let mut labels: Vec<_> = desk.call(open_desk("bank")).rows.into_iter().map(|row| row.label).collect();
    labels.sort();
    assert_eq!((desk.call(Describe).id, labels), (id, vec!["".to_owned(), "2".to_owned()]));
}

#[test]
fn the_senses_screen_opens_without_the_parts_that_a_packed_page_holds_last() {
    let mut desk = Desk::of("a");
    let text = "We sat on the bank of the river.\nThe bank of the river was steep.\nThe bank lent us money.\n";
    let mut bundle =
        desk.build(desk.plan(text, "headword\tdefinition\nbank\tthe side of a river\nbank\ta lender of money\n", ""));
    let (app, whole) = (desk.file("lemmary.html", "<!--project-->"), desk.file("project.lemmary", &bundle));
    let page = String::from_utf8(desk.call(Pack { app, bundle: whole, handout: Default::default() }).bytes).unwrap();
    let late: Vec<_> = page.split("data-late data-at=\"").skip(1).collect();
    assert!(!late.is_empty());
    for piece in late {
        bundle[piece.split('"').next().unwrap().parse::<usize>().unwrap()] ^= 0xff;
    }
    desk.open(&bundle).unwrap();
    assert!(desk.call(open_desk("bank")).current.unwrap().suggestion.is_some());
}
