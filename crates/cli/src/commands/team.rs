use crate::session::{Session, file, warn, write_file};
use anyhow::Result;
use lemmary_api::team::Pack;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the app and a project as one HTML file, which works from disk
    Pack {
        #[arg(value_name = "P")]
        project: PathBuf,
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
        /// A lemmary.html [default: the one beside this command]
        #[arg(long, value_name = "FILE")]
        app: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Pack { project, output, app } => {
                let app =
                    app.map_or_else(|| std::env::current_exe().map(|exe| exe.with_file_name("lemmary.html")), Ok)?;
                let page = Session::open(&project)?.call(Pack {
                    app: file(&app),
                    bundle: file(&project),
                    task: None,
                    excerpt: false,
                })?;
                warn(page.notes);
                write_file(&output, &page.bytes)
            }
        }
    }
}
