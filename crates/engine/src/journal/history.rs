use super::Event;
use lemmary_api::decisions::Decision;
use rustc_hash::{FxHashMap, FxHashSet};

/// Which steps are undone, and the editor's own undo and redo stacks. All of it follows from the
/// events, which is why undo works across reloads.
#[derive(Default)]
pub(super) struct History {
    steps: FxHashMap<String, Vec<usize>>,
    taken_back: FxHashSet<String>,
    done: Vec<String>,
    undone: Vec<String>,
}

impl History {
    pub fn play(&mut self, event: &Event, place: usize, is_editors: bool) {
        let shift = |from: &mut Vec<String>, to: &mut Vec<String>, step: &String| {
            to.extend(from.iter().rposition(|other| other == step).map(|at| from.remove(at)));
        };
        match &event.decision {
            Decision::Name(_) | Decision::Task(_) => {}
            Decision::Undo(step) => {
                self.taken_back.insert(step.clone());
                shift(&mut self.done, &mut self.undone, step);
            }
            Decision::Redo(step) => {
                self.taken_back.remove(step);
                shift(&mut self.undone, &mut self.done, step);
            }
            _ => {
                let places = self.steps.entry(event.step().to_owned()).or_default();
                if is_editors && places.is_empty() {
                    self.done.push(event.step().to_owned());
                    self.undone.clear();
                }
                places.push(place);
            }
        }
    }

    /// The places of a step's events.
    pub fn step(&self, step: &str) -> &[usize] {
        self.steps.get(step).map_or(&[], Vec::as_slice)
    }

    pub fn is_undone(&self, step: &str) -> bool {
        self.taken_back.contains(step)
    }

    pub fn done(&self) -> impl Iterator<Item = &str> {
        self.done.iter().rev().map(String::as_str)
    }

    pub fn undone(&self) -> Option<&str> {
        self.undone.last().map(String::as_str)
    }
}
