//! XLSX. Every cell that we write is a string, so none is a formula. A user's workbook is changed by splicing
//! into one sheet, which keeps its other sheets, styles and formulas.

use crate::export::markup::{Tag, tag};
use crate::export::splice::Splice;
use crate::formats::office::Package;
use crate::formats::table::Row;
use crate::formats::xml::{self, Element};
use lemmary_api::{Error, Result, refuse};
use roxmltree::Node;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const MOST_ROWS: usize = 1_048_576;
const LONGEST_CELL: usize = 32_767;

/// `A` for 0, `AA` for 26.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

fn cell(row: usize, column: usize, text: &str) -> Result<Tag> {
    if row > MOST_ROWS || text.encode_utf16().count() > LONGEST_CELL {
        refuse!(
            "row {row} is past what a workbook can hold ({MOST_ROWS} rows, {LONGEST_CELL} characters a cell); use .tsv"
        );
    }
    // Spreadsheets read `_x0041_` as `A`.
    let is_escape = |rest: &str| {
        rest.get(5..6) == Some("_")
            && rest.starts_with('x')
            && rest.bytes().skip(1).take(4).all(|byte| byte.is_ascii_hexdigit())
    };
    let mut text = text.to_owned();
    for at in text.rmatch_indices('_').map(|(at, _)| at + 1).filter(|&at| is_escape(&text[at..])).collect::<Vec<_>>() {
        text.insert_str(at, "x005F_");
    }
    let string = tag("is").child(tag("t").with("xml:space", "preserve").text(&text));
    Ok(tag("c").with("r", &format!("{}{row}", letters(column))).with("t", "inlineStr").child(string))
}

fn row(number: usize, cells: &[String]) -> Result<Tag> {
    let filled = cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
    let cells: Vec<_> = filled.map(|(column, text)| cell(number, column, text)).collect::<Result<_>>()?;
    Ok(tag("row").with("r", &number.to_string()).children(cells))
}

pub fn new(rows: &[&[String]]) -> Result<Vec<u8>> {
    let root = |name| tag(name).with("xmlns", &format!("{SCHEMAS}/spreadsheetml/2006/main"));
    let relationship = |kind: &str, target| {
        let link = tag("Relationship")
            .with("Id", "rId1")
            .with("Type", &format!("{SCHEMAS}/officeDocument/2006/relationships/{kind}"));
        tag("Relationships")
            .with("xmlns", &format!("{SCHEMAS}/package/2006/relationships"))
            .child(link.with("Target", target))
    };
    let part = |name, kind: &str| {
        tag("Override")
            .with("PartName", name)
            .with("ContentType", &format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"))
    };
    let types = tag("Types").with("xmlns", &format!("{SCHEMAS}/package/2006/content-types")).children([
        tag("Default")
            .with("Extension", "rels")
            .with("ContentType", "application/vnd.openxmlformats-package.relationships+xml"),
        part("/xl/workbook.xml", "sheet.main"),
        part("/xl/worksheets/sheet1.xml", "worksheet"),
    ]);
    let sheets = tag("sheets").child(tag("sheet").with("name", "Lemmary").with("sheetId", "1").with("r:id", "rId1"));
    let rows: Vec<_> = rows.iter().zip(1..).map(|(cells, number)| row(number, cells)).collect::<Result<_>>()?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in [
        ("[Content_Types].xml", types),
        ("_rels/.rels", relationship("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            root("workbook").with("xmlns:r", &format!("{SCHEMAS}/officeDocument/2006/relationships")).child(sheets),
        ),
        ("xl/_rels/workbook.xml.rels", relationship("worksheet", "worksheets/sheet1.xml")),
        // The empty text keeps the rows from being indented.
        ("xl/worksheets/sheet1.xml", root("worksheet").child(tag("sheetData").text("").children(rows))),
    ] {
        store(&mut zip, name, &part.document())?;
    }
    Ok(zip.finish().map_err(Error::new)?.into_inner())
}

fn store(zip: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, bytes: &[u8]) -> Result<()> {
    zip.start_file(name, SimpleFileOptions::default().last_modified_time(zip::DateTime::default()))
        .map_err(Error::new)?;
    Ok(zip.write_all(bytes)?)
}

pub fn edit(bytes: &[u8], sheet: &str, old: &[Row], new: &[Row]) -> Result<Vec<u8>> {
    let is_changed = |(at, row): &(usize, &Row)| old.get(*at).is_none_or(|was| was.cells != row.cells);
    let changed: Vec<_> = new.iter().enumerate().filter(is_changed).map(|(at, row)| (old.get(at), row)).collect();
    if changed.is_empty() {
        return Ok(bytes.to_vec());
    }
    let mut package = Package::list(bytes)?;
    let path = sheet_path(&mut package, sheet)?;
    let edited = edit_sheet(&package.text(&path)?, &changed)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let place = package.0.index_for_name(&path);
    for at in 0..package.0.len() {
        if Some(at) == place {
            store(&mut zip, &path, edited.as_bytes())?;
        } else {
            package.0.by_index_raw(at).and_then(|part| zip.raw_copy_file(part)).map_err(Error::new)?;
        }
    }
    Ok(zip.finish().map_err(Error::new)?.into_inner())
}

fn sheet_path(package: &mut Package, sheet: &str) -> Result<String> {
    let look_up = |text: String, [key, value]: [&str; 2], wanted: &str| -> Result<String> {
        Ok(xml::parse(&text)?
            .descendants()
            .find(|node| node.get(key) == value && !node.get(wanted).is_empty())
            .map_or("", |node| node.get(wanted))
            .into())
    };
    let id = look_up(package.text("xl/workbook.xml")?, ["name", sheet], "id")?;
    let target = look_up(package.text("xl/_rels/workbook.xml.rels")?, ["Id", &id], "Target")?;
    Ok(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))
}

/// Rows or cells by their number from 1. One that states none follows the one before it.
fn numbered<'a>(parent: Node<'a, 'a>, number: impl Fn(&str) -> usize) -> BTreeMap<usize, Node<'a, 'a>> {
    let mut last = 0;
    let place = |node: Node<'a, 'a>| {
        last = node.attribute("r").map_or(last + 1, &number);
        (last, node)
    };
    parent.elements().filter(|node| matches!(node.name(), "row" | "c")).map(place).collect()
}

fn edit_sheet(text: &str, changed: &[(Option<&Row>, &Row)]) -> Result<String> {
    let document = xml::parse(text)?;
    let data = document.root_element().child("sheetData").ok_or_else(|| Error::new("the sheet has no cells"))?;
    let rows = numbered(data, |number| number.parse().unwrap_or(0));
    let column_number = |name: &str| {
        name.bytes()
            .take(3)
            .take_while(u8::is_ascii_uppercase)
            .fold(0, |sum, letter| 26 * sum + usize::from(letter - b'@'))
    };
    let mut splice = Splice::new(text);
    // The stated extent is optional, and some readers stop at it.
    if let Some(extent) = document.root_element().child("dimension") {
        splice.replace(extent.range(), String::new());
    }
    for &(was, now) in changed {
        let Some(&element) = rows.get(&now.number) else {
            let later = rows.range(now.number..).next().map(|(_, node)| node.id());
            splice.add(data, |node| Some(node.id()) == later, &row(now.number, &now.cells)?)?;
            continue;
        };
        let cells = numbered(element, column_number);
        for (column, text) in
            now.cells.iter().enumerate().filter(|(column, text)| was.map_or("", |was| was.raw(*column)) != *text)
        {
            let new = cell(now.number, column, text)?;
            match cells.range(column + 1..).next() {
                Some((&number, old)) if number == column + 1 && old.child("f").is_some() => {
                    refuse!("cell {}{} must change, but holds a formula; use .csv or .tsv", letters(column), now.number)
                }
                Some((&number, &old)) if number == column + 1 => {
                    splice.replace_element(old, &new.with("s", old.get("s")))
                }
                later => splice.add(element, |node| later.is_some_and(|(_, later)| later.id() == node.id()), &new)?,
            }
        }
    }
    Ok(splice.into_text())
}
