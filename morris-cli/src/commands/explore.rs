//! `morris explore`: the moves of a position, with their values and the traps that they set.

use anyhow::Context;
use morris_core::{Game, Move, Position};
use morris_engine::review::{Analyst, Limitation};
use morris_engine::{Control, Engine, Limits};

use crate::output::{note, print_line};
use crate::rules_args::RulesArgs;
use crate::tables_args::{self, TablesArgs};

#[derive(clap::Args)]
pub struct Args {
    /// The moves that lead to the position, as in: d6 f4 d2 b4
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,

    /// The position that the moves begin in, instead of the start
    #[arg(long, value_name = "TEXT")]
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
    if cfg!(feature = "tables") && exploration.limitation() == Some(&Limitation::NoTables) {
        note("`morris solve` builds the tables, which go on where the book ends");
    }
    Ok(())
}

impl Args {
    fn game(&self) -> anyhow::Result<Game> {
        let rules = self.rules.rules()?;
        let mut game = Game::from(match &self.fen {
            Some(text) => Position::parse_any(text, rules)?,
            None => Position::new(rules),
        });
        for (ply, mv) in (1..).zip(Move::parse_list(&self.moves.join(" "))?) {
            game.play_past_draw(mv).with_context(|| format!("illegal move {mv} at ply {ply}"))?;
        }
        Ok(game)
    }
}
