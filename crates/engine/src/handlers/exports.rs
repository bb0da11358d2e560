use super::{Workbench, labels};
use lemmary_api::project::{Export, Exported};
use lemmary_api::{Answer, Download, Result, refuse};

impl Answer<Export> for Workbench {
    fn answer(&mut self, call: Export) -> Result<Download> {
        let project = self.project()?;
        match call.what {
            Exported::Labels => {
                let rows = labels::rows(&project, &self.journal)?;
                refuse!("{} rows of {:?} cannot be written yet", rows.len(), labels::HEADER)
            }
            other => refuse!("{other:?} cannot be written yet"),
        }
    }
}
