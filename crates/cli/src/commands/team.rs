use crate::session::{Session, file, print_table, warn, write_file};
use anyhow::Result;
use lemmary_api::team::{
    Agreement, CompareFiles, Comparison, DescribePack, Figures, Handout, Levels, Matter, MergeJournals, Pack,
};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare two or more journals, or `id sense` tables
    Agreement {
        #[arg(value_name = "P")]
        project: PathBuf,
        /// Kappa is for the first two, alpha for all
        #[arg(value_name = "FILE", num_args = 2.., required = true)]
        files: Vec<PathBuf>,
        /// The kind of decisions to compare
        #[arg(long, default_value = "senses")]
        on: On,
        /// Leave out the decisions made with a suggestion on screen
        #[arg(long)]
        unaided: bool,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Join journals of one project
    Merge {
        #[arg(value_name = "JOURNAL", required = true)]
        journals: Vec<PathBuf>,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Write the app and a project as one HTML file, which works from disk
    Pack {
        #[arg(value_name = "P")]
        project: PathBuf,
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
        /// A lemmary.html [default: the one beside this command]
        #[arg(long, value_name = "FILE")]
        app: Option<PathBuf>,
        /// A journal whose tasks and decisions go along
        #[arg(long, value_name = "FILE")]
        journal: Vec<PathBuf>,
        /// The name of a task in those journals, for the page to open on
        #[arg(long, value_name = "NAME", requires = "journal")]
        task: Option<String>,
        /// Leave out all corpus text beyond the task's sentences and their context
        #[arg(long, requires = "task")]
        excerpt: bool,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum On {
    Senses,
    Synonyms,
    Hierarchy,
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Agreement { project, files, on, unaided, json } => {
                let matter = match on {
                    On::Senses => Matter::Senses,
                    On::Synonyms => Matter::Terms,
                    On::Hierarchy => Matter::Links,
                };
                let (files, comparison) = (
                    files.iter().map(|path| file(path)).collect(),
                    Comparison { matter, unaided, ..Comparison::default() },
                );
                let agreement = Session::open(&project)?.call(CompareFiles { files, comparison })?;
                warn(agreement.warnings.clone());
                if json { print_json(&agreement) } else { print_levels(&agreement) }
            }
            Self::Merge { journals, output } => {
                let merged =
                    Session::new().call(MergeJournals { files: journals.iter().map(|path| file(path)).collect() })?;
                warn(merged.notes);
                write_file(&output, &merged.bytes)
            }
            Self::Pack { project, output, app, journal, task, excerpt } => {
                let app =
                    app.map_or_else(|| std::env::current_exe().map(|own| own.with_file_name("lemmary.html")), Ok)?;
                anyhow::ensure!(
                    app.exists(),
                    "{}: there is no such app. Name a lemmary.html with --app.",
                    app.display()
                );
                let (mut session, handout) =
                    (Session::open(&project)?.with_journals(&journal)?, Handout { task, excerpt });
                let holds = session.call(DescribePack(handout.clone()))?;
                write_file(&output, &session.call(Pack { app: file(&app), bundle: file(&project), handout })?.bytes)?;
                eprintln!("{} holds:\n  {}", output.display(), holds.join("\n  "));
                Ok(())
            }
        }
    }
}

fn print_json(agreement: &Agreement) -> Result<()> {
    let describe = |Levels { senses, main_senses }: &Levels| {
        let mut described = json!(senses);
        described["main_senses"] = json!(main_senses);
        described
    };
    let mut whole = describe(&agreement.overall);
    whole["headwords"] = agreement.by_headword.iter().map(|(headword, levels)| (headword, describe(levels))).collect();
    println!("{whole}");
    Ok(())
}

fn print_levels(agreement: &Agreement) -> Result<()> {
    let figures = |Figures { observed, kappa, alpha, .. }: Figures| {
        [observed, kappa, alpha].map(|figure| figure.map_or("undefined".into(), |figure| format!("{figure:.3}")))
    };
    let named = agreement.by_headword.iter().map(|(headword, levels)| (headword.as_str(), levels));
    let rows = [("(all)", &agreement.overall)].into_iter().chain(named).map(|(headword, levels)| {
        [headword.to_owned(), levels.senses.items.to_string()]
            .into_iter()
            .chain(figures(levels.senses))
            .chain(figures(levels.main_senses))
    });
    print_table(&["headword", "items", "observed", "kappa", "alpha", "main_observed", "main_kappa", "main_alpha"], rows)
}
