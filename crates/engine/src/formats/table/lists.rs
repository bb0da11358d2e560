//! Cells that hold several items.

use super::{Column, Row, Table};

/// A column of lists. Ours are separated by `|`; a column without any is split where people do it.
pub struct ListColumn<'a> {
    pub column: &'a Column,
    pub separator: char,
}

impl Table {
    pub fn lists<'a>(&'a self, role: &'a str) -> Vec<ListColumn<'a>> {
        // Sentences have commas of their own.
        let separators: &[char] = if role == "examples" { &['|', '\n'] } else { &['|', '\n', ';', ','] };
        let list = |column: &'a Column| {
            let is_used = |&mark: &char| self.body().any(|(_, row)| row.raw(column.at).trim().contains(mark));
            ListColumn { column, separator: separators.iter().copied().find(is_used).unwrap_or('|') }
        };
        self.columns_for(role).map(list).collect()
    }
}

impl ListColumn<'_> {
    /// `\|` stands for a bar inside an item.
    pub fn items(&self, row: &Row) -> Vec<String> {
        let cell = row.raw(self.column.at);
        let cuts = cell.match_indices(self.separator).map(|(at, _)| at).filter(|&at| !cell[..at].ends_with('\\'));
        let mut start = 0;
        let pieces = cuts.chain([cell.len()]).map(|end| &cell[std::mem::replace(&mut start, end + 1)..end]);
        let pieces = pieces.map(str::trim).filter(|item| !item.is_empty());
        pieces.map(|item| if item.contains('\\') { item.replace("\\|", "|") } else { item.to_owned() }).collect()
    }

    pub fn all(lists: &[Self], row: &Row) -> Vec<String> {
        lists.iter().flat_map(|list| list.items(row)).collect()
    }
}
