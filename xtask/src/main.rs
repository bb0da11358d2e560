//! The project's tasks. Each installs what it needs.

mod lemmas;
mod tools;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Convert simplemma's tables into data/lemmas
    Lemmas,
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let tools = tools::Tools::new()?;
    match task {
        Task::Lemmas => lemmas::convert(&tools),
    }
}
