use crate::arguments::{Bundle, Project, one_of};
use crate::output::{Output, print_table, say, warn};
use crate::session::{Session, file};
use anyhow::{Result, ensure};
use lemmary_api::team::{
    Agreement, CompareFiles, Comparison, DescribePack, Figures, Handout, Levels, Matter, MergeJournals, Pack,
};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare two or more journals, or `id sense` tables
    Agreement {
        #[command(flatten)]
        project: Bundle,
        /// Journals or tables. Kappa is for the first two, alpha for all
        #[arg(value_name = "FILE", num_args = 2.., required = true)]
        files: Vec<PathBuf>,
        /// The kind of decisions to compare
        #[arg(long, default_value = "senses", value_parser = one_of(MATTERS))]
        on: Matter,
        /// Leave out the decisions made with a suggestion on screen
        #[arg(long)]
        unaided: bool,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Join journals of one project
    Merge {
        /// In any order
        #[arg(value_name = "JOURNAL", required = true)]
        journals: Vec<PathBuf>,
        /// The journal to write, which may be one of those joined
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Write the app and a project as one HTML file, which works from disk
    Pack {
        #[command(flatten)]
        project: Project,
        /// The page to write
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
        /// A lemmary.html [default: the one beside this command]
        #[arg(long, value_name = "FILE")]
        app: Option<PathBuf>,
        /// The name of a task in those journals, for the page to open on
        #[arg(long, value_name = "NAME", requires = "journal")]
        task: Option<String>,
        /// Leave out all corpus text beyond the task's sentences and their context
        #[arg(long, requires = "task")]
        excerpt: bool,
    },
}

const MATTERS: [(&str, Matter); 3] =
    [("senses", Matter::Senses), ("synonyms", Matter::Terms), ("hierarchy", Matter::Links)];

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Agreement { project, files, on, unaided, json } => {
                let files = files.iter().map(|path| file(path)).collect();
                let comparison = Comparison { matter: on, unaided, ..Comparison::default() };
                let agreement = project.open()?.call(CompareFiles { files, comparison })?;
                warn(agreement.warnings.clone());
                if json { print_json(&agreement) } else { print_levels(&agreement) }
            }
            Self::Merge { journals, output } => merge(&journals, &output),
            Self::Pack { project, output, app, task, excerpt } => {
                pack(&project, app, Handout { task, excerpt }, &output)
            }
        }
    }
}

fn merge(journals: &[PathBuf], output: &Path) -> Result<()> {
    let merged = Session::new().call(MergeJournals { files: journals.iter().map(|path| file(path)).collect() })?;
    // The union holds all of each journal, and so may replace one, unless damaged lines were left out.
    let protected = if merged.notes.is_empty() { &[] } else { journals };
    warn(merged.notes);
    Output::new(output, protected)?.write(&merged.bytes)
}

fn pack(project: &Project, app: Option<PathBuf>, handout: Handout, path: &Path) -> Result<()> {
    let app = app.map_or_else(|| std::env::current_exe().map(|own| own.with_file_name("lemmary.html")), Ok)?;
    ensure!(app.exists(), "{}: there is no such app. Name a lemmary.html with --app.", app.display());
    let (output, mut session) = (Output::new(path, project.files().chain([&app]))?, project.open()?);
    let holds = session.call(DescribePack(handout.clone()))?;
    output.write(&session.call(Pack { app: file(&app), bundle: file(&project.bundle.path), handout })?.bytes)?;
    say(format_args!("{} holds:\n  {}", path.display(), holds.join("\n  ")));
    Ok(())
}

fn print_json(agreement: &Agreement) -> Result<()> {
    let describe = |Levels { senses, main_senses }: &Levels| {
        let mut described = json!(senses);
        described["main_senses"] = json!(main_senses);
        described
    };
    let mut whole = describe(&agreement.overall);
    whole["headwords"] = agreement.by_headword.iter().map(|(headword, levels)| (headword, describe(levels))).collect();
    Ok(writeln!(std::io::stdout(), "{whole}")?)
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
