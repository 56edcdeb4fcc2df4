//! The cases that C, Python and JavaScript answer too, put to the Rust libraries themselves.

use std::error::Error;
use std::fmt::Display;

use morris_core::record::Record;
use morris_core::{Game, Move, Position, Step, Turn};
use morris_engine::puzzles::Attempt;
use morris_engine::review::{Analyst, ExploredMove, Mistake};
use morris_engine::{Control, Engine, Limits};
use serde_json::json;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn or_none(part: Option<impl Display>) -> String {
    part.map_or("none".into(), |part| part.to_string())
}

fn spaced(parts: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(parts.into_iter().map(|part| part.to_string())).join(" ")
}

fn sorted(parts: impl IntoIterator<Item: Display>) -> String {
    let mut parts = Vec::from_iter(parts.into_iter().map(|part| part.to_string()));
    parts.sort();
    parts.join(" ")
}

fn tapped(game: &Game, points: &str) -> Result<Turn> {
    let mut turn = game.turn()?;
    for point in points.split(' ') {
        turn.tap(point.parse()?)?;
    }
    Ok(turn)
}

fn ask(question: &str, game: &Game, argument: &str) -> Result<String> {
    let (mut engine, control) = (Engine::new(), &Control::new());
    let limits = Limits::new().with_depth(4);
    let mut analyst = Analyst::new(&mut engine, limits.clone());
    Ok(match question {
        "position" => game.position().to_string(),
        "legal" => sorted(game.legal_moves()),
        "outcome" => format!("{} {}", game.result(), or_none(game.outcome())),
        "pgn" => spaced(game.to_string().split_whitespace()),
        "record" => {
            let record: Record = argument.parse()?;
            format!("{} {}", spaced(record.main_line().moves()), record.result())
        }
        "taps" => {
            let turn = tapped(game, argument)?;
            match turn.step() {
                Step::Start => format!("start {}", spaced(turn.liftable())),
                Step::Drop => format!("drop {}", spaced(turn.destinations())),
                Step::Take => format!("take {}", spaced(turn.takeable())),
                _ => or_none(turn.finished()),
            }
        }
        "turn" => serde_json::to_string(&tapped(game, argument)?)?,
        "search" => {
            let moves = Move::parse_list(argument)?;
            // In Rust it is the caller who checks them.
            moves.iter().try_for_each(|&mv| game.position().after(mv).map(drop))?;
            let report = engine.search(game, &limits.with_root_moves(moves));
            format!("{} {}", or_none(report.best_move()), report.score())
        }
        "hint" => or_none(analyst.hint(game, control).map(|hint| {
            let source = hint.outlook().source().map(|source| source.name());
            format!("{} {}", hint.outlook().result(), or_none(source))
        })),
        "review" => {
            let review = analyst.review(game);
            spaced(review.moves().iter().map(|it| or_none(it.mistake().map(Mistake::severity))))
        }
        "explore" => {
            let group = |it: &ExploredMove| {
                let (value, losing) = (or_none(it.value()), or_none(it.losing_replies()));
                format!("{}:{value}:{}:{losing}", it.same().len() + 1, it.replies())
            };
            sorted(analyst.explore(game, control).unwrap().moves().iter().map(group))
        }
        "puzzle" => {
            let (puzzle, tries) = argument.split_once(" @ ").unwrap();
            let (mut attempt, mut kinds) = (Attempt::new(puzzle.parse()?), Vec::new());
            for mv in Move::parse_list(tries)? {
                kinds.push(json!(attempt.play(mv)?)["kind"].as_str().unwrap().to_owned());
            }
            spaced(kinds)
        }
        "drill" => {
            let answer = analyst.answer_drill(&argument.parse()?, game, control).unwrap();
            json!(answer.status()).as_str().unwrap().into()
        }
        _ => panic!("there is no question {question}"),
    })
}

fn answer(row: &[&str]) -> Result<String> {
    let [question, rules, start, moves, argument, _] = *row else { panic!("{row:?}") };
    let mut game = match start {
        "" => Game::new(rules.parse()?),
        _ => Position::parse(start, rules.parse()?)?.into(),
    };
    Move::parse_list(moves)?.into_iter().try_for_each(|mv| game.play(mv))?;
    Ok(or_none(Some(ask(question, &game, argument)?).filter(|text| !text.is_empty())))
}

#[test]
fn the_shared_cases_get_their_answers() {
    let lines = include_str!("../../cases.tsv").lines().filter(|line| !line.starts_with('#'));
    let is_right = |row: &[&str]| match (answer(row), row[5].strip_prefix("error: ")) {
        (Err(error), Some(cause)) => error.to_string().contains(cause),
        (found, _) => found.is_ok_and(|found| found == row[5]),
    };
    let rows = lines.map(|line| Vec::from_iter(line.split('\t')));
    let wrong = Vec::from_iter(rows.filter(|row| !is_right(row)).map(|row| (answer(&row), row)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}
