//! From keys to a sense: which entry and which senses the digits stand for.

use super::state::State;
use lemmary_api::senses::DeskSense;
use leptos::prelude::*;

/// How far the editor has got with choosing a sense.
#[derive(Clone, Default, PartialEq)]
pub struct Choosing {
    /// The entry that the digits choose from, if it is not the queue's.
    pub entry: Option<usize>,
    /// A sense that waits for the number of a subsense.
    pub parent: Option<usize>,
    /// The senses ticked so far, while several are being chosen.
    pub several: Option<Vec<usize>>,
    pub filter: String,
}

impl State {
    /// The entry that the side pane shows.
    pub fn entry_in_view(self) -> usize {
        let desk = self.desk.read();
        desk.as_ref().map_or(0, |desk| {
            self.choosing.read().entry.filter(|&entry| entry < desk.entries.len()).unwrap_or(desk.entry)
        })
    }

    /// The senses that the digits stand for, from 1.
    pub fn offered(self) -> Vec<usize> {
        let (Some(desk), choosing) = (self.desk.get(), self.choosing.get()) else { return Vec::new() };
        let filter = choosing.filter.trim().to_lowercase();
        let matches = |sense: &DeskSense| match filter.starts_with(|c: char| c.is_ascii_digit()) {
            true => sense.entry == self.entry_in_view() && sense.number.starts_with(&filter),
            false => sense
                .synonyms
                .iter()
                .chain(&sense.examples)
                .chain([&sense.reference.definition])
                .any(|text| text.to_lowercase().contains(&filter)),
        };
        match choosing.parent.and_then(|parent| desk.senses.get(parent)) {
            Some(parent) => parent.subsenses.clone(),
            None if filter.is_empty() => desk.entries[self.entry_in_view()].main_senses.clone(),
            None => {
                let mut found: Vec<_> = (0..desk.senses.len()).filter(|&sense| matches(&desk.senses[sense])).collect();
                found.sort_by_key(|&sense| {
                    (desk.senses[sense].entry != self.entry_in_view(), desk.senses[sense].number != filter)
                });
                found
            }
        }
    }

    pub fn digit(self, digit: usize) {
        let Some((desk, &sense)) = self.desk.get_untracked().zip(untrack(|| self.offered()).get(digit - 1)) else {
            return;
        };
        match desk.senses[sense].subsenses.is_empty() || !self.choosing.read_untracked().filter.is_empty() {
            true => self.choose(sense),
            false => self.choosing.write().parent = Some(sense),
        }
    }

    /// Labels with a sense, or ticks it while several are being chosen.
    pub fn choose(self, sense: usize) {
        let Some(mut several) = self.choosing.get_untracked().several else { return self.label_with(&[sense]) };
        match several.iter().position(|&ticked| ticked == sense) {
            Some(place) => _ = several.remove(place),
            None => several.push(sense),
        }
        self.choosing.update(|choosing| {
            *choosing = Choosing { entry: choosing.entry, several: Some(several), ..Choosing::default() }
        });
    }

    pub fn enter(self) {
        let Choosing { parent, several, .. } = self.choosing.get_untracked();
        match (parent, several, self.current()) {
            (Some(parent), ..) => self.choose(parent),
            (_, Some(several), _) => self.label_with(&several),
            (.., Some(current)) => {
                current.suggestion.into_iter().for_each(|suggestion| self.label_with(&[suggestion.sense]))
            }
            (.., None) => self.go_to_headword(|list| &list.next_open),
        }
    }
}
