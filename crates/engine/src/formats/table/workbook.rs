//! The sheets of an XLSX workbook.

use super::Row;
use crate::formats::limits;
use crate::formats::office::Package;
use calamine::{Data, Reader, Xlsx};
use lemmary_api::{Error, Result, refuse};
use std::io::Cursor;

pub struct Workbook<'a> {
    sheets: Xlsx<Cursor<&'a [u8]>>,
    packed: u64,
}

fn unreadable(cause: calamine::XlsxError) -> Error {
    Error::new(format!("the workbook cannot be read ({cause})"))
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Package::open(bytes)?;
        Ok(Self { sheets: Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?, packed: bytes.len() as u64 })
    }

    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = self.sheets.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        sheets.map(|sheet| sheet.name.clone()).collect()
    }

    /// Read cell by cell, so that the size that a sheet claims costs nothing.
    pub fn rows(&mut self, sheet: &str) -> Result<Vec<Row>> {
        let mut cells = self.sheets.worksheet_cells_reader(sheet).map_err(unreadable)?;
        let (mut rows, mut size) = (Vec::<Row>::new(), 0);
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let text = match Data::from(cell.get_value().clone()) {
                Data::Empty => continue,
                Data::DateTime(time) if time.is_datetime() => {
                    let (year, month, day, ..) = time.to_ymd_hms_milli();
                    format!("{year:04}-{month:02}-{day:02}")
                }
                Data::Bool(truth) => truth.to_string().to_uppercase(),
                value => value.to_string(),
            };
            let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            if column >= limits::COLUMNS {
                refuse!("sheet “{sheet}” has more than {} columns, which is the limit", limits::COLUMNS);
            }
            if rows.last().is_none_or(|row| row.number != number) {
                rows.push(Row { number, ..Row::default() });
            }
            let last = rows.len() - 1;
            let row = &mut rows[last].cells;
            size += (text.len() + size_of::<String>() * (column + 1).saturating_sub(row.len())) as u64;
            limits::check_inflation(self.packed, size)?;
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        Ok(rows)
    }
}
