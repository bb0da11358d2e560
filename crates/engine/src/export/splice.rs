//! Changes a file by putting new text among its original bytes.

use super::markup::{Style, Tag};
use crate::formats::decode::Decoded;
use crate::formats::xml::Element;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use lemmary_api::{Result, refuse};
use roxmltree::{Node, NodeId};
use rustc_hash::FxHashSet;
use std::ops::Range;

pub struct Splice<'a> {
    text: &'a str,
    edits: Vec<Edit>,
    /// Empty-element tags that have been given an end tag.
    opened: FxHashSet<NodeId>,
}

struct Edit {
    replaces: Range<usize>,

    text: String,
}

impl<'a> Splice<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, edits: Vec::new(), opened: FxHashSet::default() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: String) {
        self.edits.push(Edit { replaces: range, text });
    }

    pub fn replace_element(&mut self, old: Node, new: &Tag) {
        let mut text = String::new();
        new.write(&Style { prefix: self.prefix(old), ..Style::default() }, &mut text);
        self.replace(old.range(), text);
    }

    pub fn add_attribute(&mut self, element: Node, name: &str, id: &str) {
        let at = element.range().start + 1 + self.prefix(element).len() + element.name().len();
        self.replace(at..at, format!(" {name}=\"{id}\""));
    }

    /// Adds a child before the first one that `is_later`, or at the end, indented as its siblings are.
    pub fn add(&mut self, parent: Node, is_later: impl Fn(Node) -> bool, child: &Tag) -> Result<()> {
        let (range, root) = (parent.range(), parent.document().root_element().range());
        if range.start < root.start || parent.elements().any(|child| child.range().start < root.start) {
            refuse!("a <{}> that must change is built from entities; write them out in the file", parent.name());
        }
        let style = self.style_inside(parent);
        let mut text = style.line.clone();
        child.write(&style, &mut text);
        let after_text = |end: usize| self.text[..end].trim_end_matches([' ', '\t', '\r', '\n']).len();
        let at = match parent.elements().find(|&sibling| is_later(sibling)) {
            Some(later) => after_text(later.range().start),
            None if self.text[range.clone()].ends_with("/>") => self.open(parent),
            None => after_text(range.start + self.text[range].rfind('<').unwrap_or_default()),
        };
        self.replace(at..at, text);
        Ok(())
    }

    /// Turns `<sense/>` into `<sense></sense>`, and returns where its children go.
    fn open(&mut self, element: Node) -> usize {
        let slash = element.range().end - 2;
        if self.opened.insert(element.id()) {
            self.replace(slash..slash, ">".into());
            let end_tag = format!("{}</{}{}>", self.line_before(element), self.prefix(element), element.name());
            self.replace(slash..slash + 2, end_tag);
        }
        slash
    }

    fn prefix(&self, element: Node) -> String {
        let name = self.text[element.range()][1..].split(['>', '/', ' ', '\t', '\r', '\n']).next().unwrap_or_default();
        name.strip_suffix(element.name()).unwrap_or_default().into()
    }

    /// The line break and indentation before an element, if it starts a line.
    fn line_before(&self, element: Node) -> &'a str {
        let before = &self.text[..element.range().start];
        let unindented = before.trim_end_matches([' ', '\t']);
        unindented.strip_suffix("\r\n").or(unindented.strip_suffix('\n')).map_or("", |rest| &before[rest.len()..])
    }

    fn style_inside(&self, parent: Node) -> Style {
        let step = |outer: Node, inner: Node| {
            let [outer, inner] = [outer, inner].map(|node| self.line_before(node).trim_start_matches(['\r', '\n']));
            inner.strip_prefix(outer).unwrap_or_default().to_owned()
        };
        let (line, step) = match parent.last_element_child() {
            Some(child) => (self.line_before(child).to_owned(), step(parent, child)),
            None => {
                let step = parent.parent_element().map(|above| step(above, parent)).unwrap_or_default();
                ([self.line_before(parent), &step].concat(), step)
            }
        };
        Style { prefix: self.prefix(parent), line, step }
    }

    pub fn into_text(mut self) -> String {
        self.edits.sort_by_key(|edit| (edit.replaces.start, edit.replaces.end));
        let mut out =
            String::with_capacity(self.text.len() + self.edits.iter().map(|edit| edit.text.len()).sum::<usize>());
        let mut copied = 0;
        for edit in &self.edits {
            out.extend([&self.text[copied..edit.replaces.start], &edit.text]);
            copied = edit.replaces.end;
        }
        out + &self.text[copied..]
    }

    /// In the source's encoding. Where that is a code page, new text is ASCII with character references.
    pub fn into_xml(mut self, source: &Decoded) -> Vec<u8> {
        if source.encoding.output_encoding() != UTF_8 {
            let refer = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", c as u32) };
            self.edits.iter_mut().for_each(|edit| edit.text = edit.text.chars().map(refer).collect());
        }
        encode(&self.into_text(), source)
    }
}

/// In the source's encoding if that can hold the text, else in UTF-8 with the mark that spreadsheets look for.
pub fn encode(text: &str, source: &Decoded) -> Vec<u8> {
    if source.encoding == UTF_16LE || source.encoding == UTF_16BE {
        let order = if source.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return source.mark.iter().copied().chain(text.encode_utf16().flat_map(order)).collect();
    }
    match source.encoding.encode(text) {
        (bytes, _, false) => [source.mark, &bytes].concat(),
        _ => ["\u{feff}", text].concat().into_bytes(),
    }
}
