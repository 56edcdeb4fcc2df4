//! Each shipped drill has its value, and the computer's replies and verdicts are sound: exact with
//! tables, and seldom wrong without.

use anyhow::{Context, Result};
use fastrand::Rng;
use morris_core::{Game, Move};
use morris_engine::drills::{Drill, DrillAnswer, DrillStatus, shipped};
use morris_engine::review::Analyst;
use morris_engine::tables::{Coverage, Tables};
use morris_engine::{Control, Engine, Limits, Value, Verdict};

use crate::audit::Audit;
use crate::findings::{Fault, Finding, bound_for_count};
use crate::players::Player;

const DRILLS_PLAYED: usize = 12;
const MOST_MOVES: usize = 12;
/// The player picks one move in so many at random, and otherwise the best.
const MOVES_PER_SLIP: u8 = 8;
const NODES: u64 = 75_000;

/// An answer, beside what the tables say.
struct Case {
    game: Game,
    answer: DrillAnswer,
    /// For the computer: its best move, and the one that it chose.
    best: Verdict,
    chosen: Option<Verdict>,
}

/// What is counted, the share that may be wrong without tables, and whether a case is wrong if it
/// counts at all.
type Measure = (&'static str, f64, fn(&Case) -> Option<bool>);

const MEASURES: [Measure; 4] = [
    ("certain verdicts that are false", 0.0, |case| {
        let outlook = case.answer.outlook();
        // A reply that ends the game is counted in the verdict.
        let truths = [Some(case.best), case.chosen].map(|it| Some(-it?.result()));
        outlook.source().map(|_| !truths.contains(&Some(outlook.result())))
    }),
    ("estimates that misjudge the goal", 0.05, |case| {
        let (answer, truth) = (&case.answer, -case.best.result());
        answer.outlook().source().is_none().then(|| answer.keeps_goal() != (truth >= answer.goal()))
    }),
    ("replies that give up value", 0.01, |case| {
        let chosen = case.chosen.filter(|_| case.best.result() > Value::Loss)?;
        Some(chosen.result() < case.best.result())
    }),
    ("defences that are not the longest", 0.1, |case| {
        Some(case.chosen.filter(|_| case.best.result() == Value::Loss)? < case.best)
    }),
];

pub fn check(audit: &Audit) -> Result<Vec<Finding>> {
    let is_covered = |drill: &&Drill| {
        drill.position().rules() == audit.rules
            && audit.tables.coverage(drill.position()) == Coverage::Exact
    };
    let mut drills: Vec<&Drill> = shipped().iter().filter(is_covered).collect();
    if drills.len() < shipped().len() {
        return Ok(Vec::new());
    }
    let flaws = drills.iter().map(|drill| flaw(&audit.tables, drill));
    let mut findings = vec![Finding::always("flawed drills", flaws.collect::<Result<Vec<_>>>()?)];

    Rng::with_seed(audit.seed).shuffle(&mut drills);
    let drills: Vec<_> = (audit.seed..).zip(drills).take(audit.scaled(DRILLS_PLAYED)).collect();
    for (name, tables) in [("with tables", Some(&audit.tables)), ("no tables", None)] {
        let games = Player { threads: 1, tables }.map(&drills, |engine, &(seed, drill)| {
            play(engine, &audit.tables, drill, Rng::with_seed(seed))
        })?;
        let cases: Vec<Case> =
            games.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        for (what, share, is_wrong) in MEASURES {
            let results =
                cases.iter().filter_map(|case| Some(is_wrong(case)?.then(|| fault(case))));
            let mut finding = Finding::always(format!("drills, {name}: {what}"), results);
            if tables.is_none() && share > 0.0 {
                finding.bound = bound_for_count(share * finding.cases as f64);
            }
            findings.extend((finding.cases > 0).then_some(finding));
        }
    }
    Ok(findings)
}

fn flaw(tables: &Tables, drill: &Drill) -> Result<Option<Fault>> {
    let truth = tables.probe(drill.position())?.context("the tables lack a drill")?;
    let is_true = (truth.value(), truth.plies()) == (drill.goal(), drill.plies());
    Ok((!is_true).then(|| Fault { severity: 0, text: format!("{drill} | is a {truth}") }))
}

fn play(engine: &mut Engine, tables: &Tables, drill: &Drill, mut random: Rng) -> Result<Vec<Case>> {
    let ranked = |game: &Game| tables.rank_game_moves(game)?.context("the tables have a gap");
    let mut analyst = Analyst::new(engine, Limits::new().with_nodes(NODES));
    let (mut game, mut cases) = (Game::from(*drill.position()), Vec::new());
    for _ in 0..MOST_MOVES {
        let moves = ranked(&game)?;
        let choices = match random.u8(..MOVES_PER_SLIP) {
            0 => moves.len(),
            _ => moves.partition_point(|it| it.1 == moves[0].1),
        };
        game.play(moves[random.usize(..choices)].0)?;
        let answer = analyst.answer_drill(drill, &game, &Control::new()).context("no answer")?;
        let best = tables.probe_game(&game)?.context("the tables have a gap")?;
        let chosen = ranked(&game)?.into_iter().find(|it| Some(it.0) == answer.reply());
        let reply = answer.reply().filter(|_| answer.status() == DrillStatus::Playing);
        cases.push(Case { game: game.clone(), answer, best, chosen: chosen.map(|it| it.1) });
        match reply {
            Some(reply) => game.play(reply)?,
            None => break,
        }
    }
    Ok(cases)
}

fn fault(Case { game, answer, best, chosen }: &Case) -> Fault {
    let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
    let reply = answer.reply().zip(*chosen).map(|(mv, verdict)| format!(" {mv} is a {verdict}."));
    let text = format!(
        "position fen {} moves {} | {answer} The computer has a {best}.{}",
        game.start(),
        moves.join(" "),
        reply.unwrap_or_default()
    );
    Fault { severity: 0, text }
}
