//! Broader and narrower links: proposing them, checking them, and showing the concept tree.

use crate::Quote;
use crate::decisions::{ConceptRef, LinkVerdict};
use serde::{Deserialize, Serialize};

calls!(Hierarchy:
    JudgePairs => Vec<JudgedPair>,
    FindParents => Vec<Vec<Candidate>>,
    TestParents => ParentTest,
    FitLinkWeights => Vec<(String, f32, f32)>,
    NextLink => LinkView,
    CheckLink => Vec<Objection>,
    ListFaults => Faults,
    TreeRows => TreeWindow,
    SearchConcepts => Matches,
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    #[default]
    Best,
    Exponential,
    Lda,
}

/// What the first of two terms is to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Broader,
    Narrower,
    None,
}

/// Without `training`, the thesaurus's links and the editor's decisions are learned from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JudgePairs {
    pub pairs: Vec<(String, String)>,
    pub training: Option<Vec<(String, String, Relation)>>,
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedPair {
    pub relation: Relation,
    /// Positive where the first term is the likelier to be the broader.
    pub score: f32,
    /// The probability that the two mean the same.
    pub synonymy: f32,
}

/// The likeliest parents of each term, label or IRI.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FindParents {
    pub terms: Vec<String>,
    pub top: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub concept: ConceptRef,
    pub probability: f32,
}

/// Hides the parents of a tenth of the concepts, learns from the rest, and looks for them again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestParents;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParentTest {
    pub hidden: usize,
    /// For how many a hidden parent came first, among the first five, and anywhere on the shortlist.
    pub first: usize,
    pub in_five: usize,
    pub listed: usize,
}

/// Fits the weights that are shipped, on this project's thesaurus: a feature, for pairs, for parents.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FitLinkWeights;

/// The parts of the queue, in the order in which they are worked through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pile {
    WithoutParent,
    /// Headwords that are no concept yet.
    Headwords,
    LikelySynonyms,
    SecondParent,
    Later,
}

/// The card to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NextLink {
    /// The best open pair of this pile; else, or when it is empty, of the first that has one.
    pub pile: Option<Pile>,
    /// Instead of the queue's next: the best parent for this concept or term.
    pub narrower: Option<ConceptRef>,
    /// With `narrower`: this very pair.
    pub broader: Option<ConceptRef>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkView {
    pub card: Option<LinkCard>,
    /// The term that was asked for, if no parent was found for it.
    pub unplaced: Option<Described>,
    /// How many terms wait in each pile that has any. A task has no piles.
    pub piles: Vec<(Pile, usize)>,
    /// In a task: how many of its pairs are decided, and how many it has.
    pub task: Option<(usize, usize)>,
    /// What is still being worked out, and how far that is.
    pub preparing: Option<(String, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkCard {
    pub broader: Described,
    pub narrower: Described,
    pub pile: Option<Pile>,
    /// `None` in a blind task.
    pub advice: Option<Advice>,
    /// The editor's standing decision on the pair, as it reads with the card's two sides.
    pub verdict: Option<LinkVerdict>,
    /// What speaks against accepting the link, against the swapped one, and against calling the two related.
    pub against_link: Vec<Objection>,
    pub against_swap: Vec<Objection>,
    pub against_related: Vec<Objection>,
}

/// A concept or term with its descriptions and its place in the tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Described {
    pub concept: ConceptRef,
    pub is_concept: bool,
    pub other_labels: Vec<String>,
    /// Each with its source. Where one mentions the other term of the card, that is its keyword.
    pub descriptions: Vec<(Quote, String)>,
    /// From the top of the tree down to its parent.
    pub path: Vec<ConceptRef>,
    /// A few of its children, and how many it has.
    pub children: Vec<ConceptRef>,
    pub child_count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// That this is the narrower term's parent; `None` until that has been worked out.
    pub probability: Option<f32>,
    pub synonymy: f32,
    pub reasons: Vec<String>,
    /// From the narrower term to the broader: a term, and its description split at the mention of the next.
    pub chain: Vec<(String, Quote)>,
    /// Sentences that give the narrower term as an example of the broader.
    pub listings: Vec<Quote>,
    pub alternatives: Vec<Alternative>,
}

/// Another possible parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alternative {
    pub candidate: Candidate,
    pub gloss: String,
    pub objections: Vec<Objection>,
}

/// What speaks against a link before it is made. A decision on this very pair is left out of account.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckLink {
    pub broader: ConceptRef,
    pub narrower: ConceptRef,
    /// Whether the two are to be related instead.
    pub related: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objection {
    pub kind: FaultKind,
    pub message: String,
}

impl Objection {
    /// A cycle is never right. The editor may overrule the rest.
    pub fn forbids(&self) -> bool {
        self.kind == FaultKind::Cycle
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FaultKind {
    Cycle,
    ImpliedLink,
    RelatedAndBroader,
    SeveralPreferred,
    SharedLabel,
    /// A concept with no link at all.
    Orphan,
}

/// Faults of the thesaurus as the decisions leave it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ListFaults {
    /// `None` for all, the gravest first.
    pub kind: Option<FaultKind>,
    pub first: usize,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Faults {
    /// How many there are of each kind that occurs.
    pub counts: Vec<(FaultKind, usize)>,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    pub concepts: Vec<ConceptRef>,
}

/// The places of a row's concept and of those above it, from the top down.
/// A concept with several parents has a row under each.
pub type TreePath = Vec<u32>;

/// A window on the rows of the concept tree.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TreeRows {
    pub open: Vec<TreePath>,
    pub first: usize,
    pub count: usize,
    /// Opens this concept and the way to it too, and moves the window to its row.
    pub reveal: Option<ConceptRef>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TreeWindow {
    pub total: usize,
    pub first: usize,
    pub rows: Vec<TreeRow>,
    /// The concept that was to be revealed, and the number and the path of its row if it has one.
    pub sought: Option<ConceptRef>,
    pub revealed: Option<(usize, TreePath)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeRow {
    pub concept: ConceptRef,
    pub path: TreePath,
    /// The number of the row that it stands under.
    pub parent: Option<usize>,
    pub children: usize,
    pub open: bool,
    /// Whether it stands above itself, in a cycle. Such a row does not open.
    pub repeats: bool,
    /// Whether a decision put it here.
    pub added: bool,
}

/// Concepts by any label: equal ones first, then those that begin with or hold the text, then near spellings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchConcepts {
    pub text: String,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    pub total: usize,
    pub matches: Vec<Match>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub concept: ConceptRef,
    /// The label that matched, where it is not the preferred one.
    pub by: Option<String>,
    /// The name of a parent, which tells homonyms apart.
    pub under: Option<String>,
    /// Whether only its spelling is near.
    pub fuzzy: bool,
}
