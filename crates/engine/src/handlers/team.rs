use super::Workbench;
use lemmary_api::decisions::Task;
use lemmary_api::team::{Assignment, TakeUp, TaskSummary, WhoWorks};
use lemmary_api::{Answer, Result};

fn summary(task: &Task) -> TaskSummary {
    let (sentences, terms, links) = (task.usages.len(), task.terms.len(), task.links.len());
    TaskSummary { id: task.id.clone(), name: task.name.clone(), blind: task.blind, sentences, terms, links }
}

impl Answer<WhoWorks> for Workbench {
    fn answer(&mut self, _: WhoWorks) -> Result<Assignment> {
        let editor = self.journal.editor();
        let name = Some(self.journal.person(editor)).filter(|&name| name != editor).unwrap_or_default();
        Ok(Assignment { name: name.to_owned(), task: self.task.as_ref().map(summary) })
    }
}

impl Answer<TakeUp> for Workbench {
    fn answer(&mut self, call: TakeUp) -> Result<Assignment> {
        self.take_up(call.task.as_deref());
        self.answer(WhoWorks)
    }
}

impl Answer<lemmary_api::team::Pack> for Workbench {
    fn answer(&mut self, call: lemmary_api::team::Pack) -> Result<lemmary_api::Download> {
        let included = lemmary_api::team::Included { manifest: self.project()?.manifest.clone(), task: None };
        let bytes = super::page::pack(&self.host.read(&call.app)?, &included, &self.host.read(&call.bundle)?, None)?;
        Ok(lemmary_api::Download {
            name: super::wording::file_name(&[&included.manifest.name], "html"),
            bytes,
            notes: Vec::new(),
        })
    }
}
