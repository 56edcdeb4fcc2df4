//! `morris explore`: the moves of a position, with their values and the traps that they set.

use anyhow::{Context, anyhow, bail, ensure};
use morris_core::internal::RulesKey;
use morris_core::record::{Reader, WarningKind};
use morris_core::{Game, Position, Rules};
use morris_engine::review::{Analyst, Limitation};
use morris_engine::{Control, Engine, Limits};

use crate::output::{note, print_line};
use crate::record_file;
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};

const AFTER_HELP: &str = "\
Exact results for the first few placements are built in. Later positions need the tables
of `morris solve`.

Examples:
  morris explore
  morris explore d6 f4 d2";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The moves that lead to the position, as a record writes them: d6 f4 d2, or 1. d6 f4 2. d2
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,

    /// Play the moves from this position, instead of the empty board
    #[arg(long, visible_alias = "position", value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = crate::record_file::position_text)]
    fen: Option<String>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    tables: TablesArgs,

    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (game, mut engine) = (args.game()?, Engine::new());
    engine.set_tables(tables_args::find(args.tables.dir.as_deref())?);
    let mut analyst = Analyst::new(&mut engine, Limits::new());
    let exploration = analyst.explore(&game, &Control::new()).expect("nothing stops it");
    if let Some(error) = analyst.table_error() {
        note(format_args!("warning: {error}"));
    }
    if args.json {
        return Ok(print_line(&serde_json::to_string(&exploration)?)?);
    }
    print_line(&exploration.to_string())?;
    let rules = game.position().rules();
    let can_solve = cfg!(feature = "tables") && RulesKey::covers(&rules);
    if can_solve && exploration.limitation() == Some(&Limitation::NoTables) {
        let flags = (rules != Rules::default()).then(|| format!(" {}", record_file::flags(rules)));
        note(format_args!("`morris solve{}` works out every value", flags.unwrap_or_default()));
    }
    Ok(())
}

impl Args {
    fn game(&self) -> anyhow::Result<Game> {
        let (rules, moves) = (self.rules.rules()?, self.moves.join(" "));
        let start = self.fen.as_deref().map(|text| Position::parse_any(text, rules)).transpose()?;
        let set_up = start.map(|start| format!("[FEN \"{start}\"]\n")).unwrap_or_default();
        if moves.trim().is_empty() {
            return Ok(Game::from(start.unwrap_or_else(|| Position::new(rules))));
        }
        let record = set_up + &moves;
        let mut reader = Reader::new(record.as_bytes());
        if start.is_some() || self.rules.any_given() {
            reader = reader.with_forced_rules(rules);
        }
        read_game(reader).context("cannot read the moves")
    }
}

/// Refuses the repairs that could give another position than the one that was meant.
fn read_game(mut reader: Reader<&[u8]>) -> anyhow::Result<Game> {
    let entry = reader.next().context("there are none")?.map_err(|error| match error.ply() {
        Some(ply) => anyhow!("ply {ply}: {}", error.kind()),
        None => anyhow!("{}", error.kind()),
    })?;
    ensure!(reader.next().is_none(), "they are those of several games");
    for warning in entry.warnings() {
        match warning.kind() {
            WarningKind::TextAsComment(text) => bail!("{text:?} is not a move"),
            WarningKind::EndsBeforeCapture(mv) => {
                bail!("{mv} closes a mill, so a man must be taken")
            }
            WarningKind::Unterminated => {}
            other => note(format_args!("warning: {other}")),
        }
    }
    Ok(entry.record().to_game())
}
