//! `morris convert`: rewrites game records and position text.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use morris_core::record::Record;
use morris_core::{Game, Position, PositionFormat, Rules, Variant};

use crate::output::{note, spaced};
use crate::record_file::{self, RecordRulesArgs};

const AFTER_HELP: &str = "\
The format of the input is detected. If you convert a game to a format for positions, you get its
last position.

Examples:
  morris convert game.txt > game.pgn
  morris convert games.pgn --game 2 --to svg > board.svg";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A file of game records, or of positions with one on each line. Use - for stdin
    #[arg(required_unless_present = "fen", conflicts_with = "fen")]
    file: Option<PathBuf>,

    /// Convert this one position, instead of a file. Its format is detected
    #[arg(long, visible_alias = "position", value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(value_parser = crate::record_file::position_text)]
    fen: Option<String>,

    /// The output format [default: pgn for games, fen for positions]
    #[arg(long, value_enum, ignore_case = true)]
    to: Option<ConvertTarget>,

    /// Convert only the Nth game of the file, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "fen", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,

    #[command(flatten)]
    rules: RecordRulesArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ConvertTarget {
    /// Game records, with their tags, comments and variations
    Pgn,
    /// Only the moves, on one line for each game
    Moves,
    /// A position as one line of text, in Morris's own format
    Fen,
    /// A position as the GBGP protocol writes it
    Gbgp,
    /// A position as the program Sanmill writes it
    Sanmill,
    /// A position in the Mill Interchange Format
    Mfen,
    /// A picture of one position
    Svg,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(text) = args.fen.or_else(|| record_file::position_in_place_of(args.file.as_deref()))
    {
        let position = parse_position(&text, args.rules.rules()?)?;
        let record = Record::from(&Game::from(position));
        out.write_all(render(&record, args.to.unwrap_or(ConvertTarget::Fen))?.as_bytes())?;
        return Ok(out.flush()?);
    }
    let mut games = args.rules.open(&args.file.context("no file given")?)?.only(args.game);
    let mut target = args.to;
    while let Some(record) = games.next() {
        let target = *target.get_or_insert_with(|| natural_target(&record));
        ensure!(
            target != ConvertTarget::Svg || games.next().is_none(),
            "a picture shows one position, and the file has several: choose one with --game N"
        );
        match render(&record, target) {
            Ok(text) => out.write_all(text.as_bytes())?,
            Err(error) => games.reject(&error),
        }
    }
    out.flush()?;
    games.finish()
}

fn parse_position(text: &str, rules: Rules) -> anyhow::Result<Position> {
    Position::parse_any(text, rules).map_err(|error| {
        let fits = |rules: &Rules| Position::parse_any(text, *rules).is_ok();
        match Variant::all().map(Rules::new).find(fits) {
            Some(rules) => anyhow!("{error}; it is legal with {}", record_file::flags(rules)),
            None => error.into(),
        }
    })
}

fn natural_target(first: &Record) -> ConvertTarget {
    let is_only_a_position = first.main_line().plies().is_empty()
        && first.tags().next().is_none()
        && *first.start() != Position::new(first.rules());
    if is_only_a_position { ConvertTarget::Fen } else { ConvertTarget::Pgn }
}

fn render(record: &Record, target: ConvertTarget) -> anyhow::Result<String> {
    let format = match target {
        ConvertTarget::Pgn => return Ok(record.to_string()),
        ConvertTarget::Moves => return Ok(spaced(record.main_line().moves()) + "\n"),
        ConvertTarget::Svg => return Ok(record.to_game().position().to_svg() + "\n"),
        ConvertTarget::Fen => PositionFormat::Morris,
        ConvertTarget::Gbgp => PositionFormat::Gbgp,
        ConvertTarget::Sanmill => PositionFormat::Sanmill,
        ConvertTarget::Mfen => PositionFormat::Mfen,
    };
    let position = *record.to_game().position();
    let text = position.to_text(format)?;
    match Position::parse_any(&text, position.rules()) {
        Ok(read_back) if read_back == position => {}
        Ok(read_back) => note(format_args!("warning: {text} reads back as {read_back}")),
        Err(error) => bail!("{format} text cannot hold this position: {error}"),
    }
    Ok(text + "\n")
}
