use super::Workbench;
use crate::formats;
use lemmary_api::sources::{Inspect, Inspection};
use lemmary_api::{Answer, Result};

impl Answer<Inspect> for Workbench {
    fn answer(&mut self, Inspect { file, kind, table, most_words }: Inspect) -> Result<Inspection> {
        formats::inspect(&file.name, &mut self.host.open(&file)?, kind, &table, most_words.map_or(u64::MAX, u64::from))
    }
}
