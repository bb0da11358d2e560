//! The list of headwords, with the editor's progress on each.

use super::{Outlook, item_usage};
use crate::corpus::LemmaKind;
use crate::handlers::Workbench;
use crate::journal::{Topic, is_judgement};
use crate::project::Project;
use crate::text::fold;
use itertools::Itertools;
use lemmary_api::decisions::{Decision, SenseLabel};
use lemmary_api::senses::{BATCH, HeadwordList, HeadwordRow, Headwords, Record, Scope, SetWorklist};
use lemmary_api::{Answer, Result};
use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

const WORKLIST: &str = "list of headwords";

#[derive(Clone)]
struct Listed {
    /// Folded, as in its topic.
    key: String,
    headword: String,
    /// How many sentences there are to decide.
    goal: usize,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    decided: usize,
    record: Record,
}

/// A scope, a search, and the revision of the decisions that their list depends on.
type Asked = (Option<Scope>, String, u64);

#[derive(Default)]
struct Catalogue {
    /// In alphabetical order.
    all: Option<Vec<Listed>>,
    /// The list last asked for.
    shown: Option<(Asked, Scope, Vec<Listed>)>,
    tallies: FxHashMap<String, Tally>,
    record: Record,
    counted: u64,
}

/// Without accents, so that *école* stands and is found among the words in *e*.
fn plain(word: &str) -> String {
    fold(word).nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// How often the corpus has a headword; for a phrase, at most.
fn frequency(project: &Project, headword: &str) -> usize {
    let corpus = project.corpus();
    let count = |word| corpus.headword_lemma(word).map_or(0, |lemma| corpus.vocabulary().lemma(lemma).count as usize);
    project.language().split(headword).map(count).min().unwrap_or(0)
}

fn listed(headword: &str, goal: usize) -> Listed {
    Listed { key: fold(headword.trim()).into_owned(), headword: headword.trim().to_owned(), goal }
}

fn all(project: &Project) -> Result<Vec<Listed>> {
    let headwords = project
        .dictionary()?
        .entries
        .iter()
        .map(|entry| &entry.headword)
        .filter(|headword| !headword.trim().is_empty());
    let mut all =
        headwords.dedup().map(|headword| listed(headword, frequency(project, headword).min(BATCH))).collect_vec();
    all.sort_by_cached_key(|listed| (plain(&listed.key), listed.key.clone(), listed.key != listed.headword));
    all.dedup_by(|a, b| a.key == b.key);
    Ok(all)
}

fn worklist(outlook: Outlook) -> Result<Vec<Listed>> {
    let project = outlook.project;
    let given: Vec<String> = match (outlook.task, outlook.journal.setting::<Vec<String>>(WORKLIST)) {
        (Some(task), _) => task.usages.iter().map(|usage| usage.headword.clone()).collect(),
        (None, Some(pasted)) if !pasted.is_empty() => {
            return Ok(pasted
                .iter()
                .map(|headword| listed(headword, frequency(project, headword).min(BATCH)))
                .collect());
        }
        (None, _) => {
            project.items()?.iter().map(|item| item_usage(project, item).map(|usage| usage.headword)).try_collect()?
        }
    };
    let counts = given.iter().counts_by(|headword| fold(headword));
    Ok(given
        .iter()
        .unique_by(|headword| fold(headword))
        .map(|headword| listed(headword, counts[&fold(headword)]))
        .collect())
}

/// A first headword that shows what the work is like: the commonest content word with a handful of senses.
fn inviting(project: &Project) -> Result<Option<String>> {
    let (vocabulary, entries) = (project.corpus().vocabulary(), &project.dictionary()?.entries);
    for (lemma, _) in
        (0..).zip(vocabulary.lemmas()).filter(|(_, lemma)| lemma.kind == LemmaKind::Content && !lemma.name).take(500)
    {
        if let &[place] = project.entries_of(vocabulary.spelling(lemma))?
            && (5..=8).contains(&entries[place].senses.len())
        {
            return Ok(Some(entries[place].headword.clone()));
        }
    }
    Ok(None)
}

impl Catalogue {
    /// Counts again for the headwords whose decisions have changed.
    fn count(&mut self, outlook: Outlook) {
        let journal = outlook.journal;
        for topic in journal.changed_since(self.counted) {
            let Topic::Headword(headword) = topic else { continue };
            let mut tally = Tally::default();
            let in_task = |usage| outlook.task.is_none_or(|task| task.usages.contains(usage));
            for event in journal.keys(topic).iter().filter_map(|&key| outlook.seen(key)) {
                let Decision::Sense { usage, label } = &event.decision else { continue };
                tally.decided += usize::from(is_judgement(&event.decision) && in_task(usage));
                if let (Some(shown), SenseLabel::Senses(senses)) = (&event.shown, label) {
                    tally.record.shown += 1;
                    tally.record.right += usize::from(senses.iter().any(|sense| sense.id == shown.suggestion));
                }
            }
            let before = self.tallies.insert(headword.clone(), tally).unwrap_or_default().record;
            self.record.shown = self.record.shown + tally.record.shown - before.shown;
            self.record.right = self.record.right + tally.record.right - before.right;
        }
        self.counted = journal.revision();
    }

    fn list(&mut self, outlook: Outlook, call: &Headwords) -> Result<(Scope, Vec<Listed>)> {
        let worklist = worklist(outlook)?;
        let usual = if worklist.is_empty() { Scope::InCorpus } else { Scope::Worklist };
        let scope = if outlook.task.is_some() { Scope::Worklist } else { call.scope.unwrap_or(usual) };
        if scope != Scope::Worklist && self.all.is_none() {
            self.all = Some(all(outlook.project)?);
        }
        let search = plain(call.search.trim());
        let source = if scope == Scope::Worklist { &worklist } else { self.all.as_ref().unwrap_or(&worklist) };
        let wanted = |listed: &&Listed| match scope {
            Scope::InCorpus => listed.goal > 0,
            Scope::Begun => self.tallies.get(&listed.key).is_some_and(|tally| tally.decided > 0),
            Scope::Worklist | Scope::All => true,
        };
        let found = |listed: &&Listed| {
            listed.key.starts_with(&search) || !listed.key.is_ascii() && plain(&listed.key).starts_with(&search)
        };
        Ok((scope, source.iter().filter(wanted).filter(found).cloned().collect()))
    }
}

impl Answer<Headwords> for Workbench {
    fn answer(&mut self, call: Headwords) -> Result<HeadwordList> {
        let project = self.project()?;
        let outlook = Outlook { project: &project, journal: &self.journal, task: self.task.as_ref() };
        let catalogue = self.desks.get::<Catalogue>();
        catalogue.count(outlook);
        let begun = if call.scope == Some(Scope::Begun) { catalogue.tallies.len() as u64 } else { 0 };
        let asked = (call.scope, call.search.clone(), outlook.journal.revision_of(&Topic::Settings) + begun);
        let (asked, scope, list) = match catalogue.shown.take().filter(|shown| shown.0 == asked) {
            Some(shown) => shown,
            None => catalogue.list(outlook, &call).map(|(scope, list)| (asked, scope, list))?,
        };
        let decided = |listed: &Listed| catalogue.tallies.get(&listed.key).map_or(0, |tally| tally.decided);
        let key = call.current.as_deref().map(fold);
        let current = key.and_then(|key| list.iter().position(|listed| listed.key == key));
        let name = |place: Option<usize>| Some(list.get(place?)?.headword.clone());
        let after = current.map_or(0, |place| place + 1);
        let open = (after..list.len())
            .chain(0..after.saturating_sub(1))
            .find(|&place| decided(&list[place]) < list[place].goal);
        let invited = if call.current.is_none() && scope == Scope::InCorpus { inviting(&project)? } else { None };
        let first = call.window.start.min(list.len());
        let row = |listed: &Listed| HeadwordRow {
            headword: listed.headword.clone(),
            decided: decided(listed),
            goal: listed.goal,
        };
        let reply = HeadwordList {
            scope,
            total: list.len(),
            first,
            rows: list[first..].iter().take(call.window.len()).map(row).collect(),
            current,
            previous: name(current.and_then(|place| place.checked_sub(1))),
            next: name(Some(after)),
            next_open: invited.or(name(open)).or(name(Some(0).filter(|_| call.current.is_none()))),
            record: catalogue.record,
        };
        catalogue.shown = Some((asked, scope, list));
        Ok(reply)
    }
}

/// The headwords of a pasted list, one to a line or parted by commas; and those that the dictionary lacks.
pub(in crate::handlers) fn pasted_headwords(project: &Project, pasted: &str) -> Result<(Vec<String>, Vec<String>)> {
    let (mut known, mut unknown) = (Vec::new(), Vec::new());
    // A row copied from a spreadsheet has the headword in its first cell.
    for line in pasted.lines().filter_map(|line| line.split('\t').find(|cell| !cell.trim().is_empty())) {
        let words = if project.entries_of(line)?.is_empty() { line.split([',', ';']).collect() } else { vec![line] };
        for word in words.into_iter().map(str::trim).filter(|word| !word.is_empty()) {
            if project.entries_of(word)?.is_empty() { &mut unknown } else { &mut known }.push(word.to_owned());
        }
    }
    Ok((known.into_iter().unique_by(|word| fold(word).into_owned()).collect(), unknown))
}

impl Workbench {
    pub(in crate::handlers) fn worklist(&mut self) -> Result<Vec<String>> {
        self.at_desk(|_, outlook| Ok(worklist(outlook)?.into_iter().map(|listed| listed.headword).collect()))
    }
}

impl Answer<SetWorklist> for Workbench {
    fn answer(&mut self, call: SetWorklist) -> Result<Vec<String>> {
        let (known, unknown) = pasted_headwords(&*self.project()?, &call.pasted)?;
        let value = serde_json::Value::from(known).to_string();
        self.record(vec![(Decision::Setting { name: WORKLIST.into(), value }, None)], false);
        Ok(unknown)
    }
}
