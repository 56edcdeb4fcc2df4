//! What searches state as certain, at their end or on the way, and whether it is true.

use anyhow::Result;
use fastrand::Rng;
use morris_core::{Move, Position};
use morris_engine::tables::{Coverage, Tables};
use morris_engine::{Report, Score, Value, Verdict};
use rayon::prelude::*;

use crate::audit::Audit;
use crate::findings::{Fault, Finding};
use crate::players::{Budget, Player, Search};
use crate::truth::{MateProver, Ranking, without_draw_limit};

/// An estimate beyond this is a proof.
const PROVEN: i32 = 10_000;
/// The work spent on the distances that are stated for one position.
const RANKINGS_FOR_DISTANCES: u32 = 200;
/// One search in this many asks for several lines.
const SEVERAL_LINES_INTERVAL: u32 = 4;

/// One line of a report.
#[derive(Clone, Copy, PartialEq)]
struct Statement {
    mv: Move,
    score: Score,
    verdict: Option<Verdict>,
    is_lower_bound: bool,
    /// The first line speaks for the position, and the others only for their moves.
    is_first: bool,
}

impl Statement {
    fn all_in(report: &Report) -> impl Iterator<Item = Self> {
        report.lines().iter().enumerate().map(|(nth, line)| Self {
            mv: line.first_move(),
            score: line.score(),
            verdict: line.verdict(),
            is_lower_bound: line.is_lower_bound(),
            is_first: nth == 0,
        })
    }

    /// The result that the score calls certain.
    fn result(self) -> Option<Value> {
        let number = self.score.as_number();
        (number.abs() > PROVEN).then_some(if number > 0 { Value::Win } else { Value::Loss })
    }

    fn true_verdict(self, ranking: &Ranking) -> Verdict {
        if self.is_first && self.result() == Some(Value::Loss) {
            ranking.best().1
        } else {
            ranking.verdict_on(self.mv)
        }
    }
}

/// The ways in which a statement can be true.
#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    /// A mate with no bound has the right winner.
    MateValue,
    /// It can be forced in the plies stated, or fewer.
    MateDistance,
    /// A mate that is a lower bound is no better than the truth.
    MateBound,
    /// A score beyond ±10,000 has the right winner.
    Proof,
    /// A line's verdict is that of the whole tables.
    Verdict,
}

/// The result of each check of each distinct statement.
#[derive(Default)]
pub struct Checks(Vec<(Aspect, Option<Fault>)>);

impl Checks {
    /// Searches each position once for each of `budgets`, with a seeded part of that budget, so that
    /// searches are cut short at all kinds of moments.
    pub fn add(
        &mut self,
        audit: &Audit,
        player: Player,
        positions: &[Position],
        budgets: &[Budget],
    ) -> Result<()> {
        let mut random = Rng::with_seed(audit.seed);
        let mut search = |position, most| {
            let lines = if random.u32(..SEVERAL_LINES_INTERVAL) == 0 { 3 } else { 1 };
            let budget = match most {
                Budget::Nodes(nodes) => Budget::Nodes(random.u64(nodes.div_ceil(4)..=nodes)),
                Budget::Depth(plies) => Budget::Depth(random.u32(plies.div_ceil(2)..=plies)),
            };
            Search { position, budget, lines }
        };
        let searches: Vec<Vec<Search>> = (positions.iter())
            .map(|&position| budgets.iter().map(|&most| search(position, most)).collect())
            .collect();
        let stated = player.map(&searches, |engine, searches| {
            let mut stated: Vec<(Search, Statement)> = Vec::new();
            for &search in searches {
                let mut note = |report: &Report| {
                    for statement in Statement::all_in(report) {
                        let is_certain =
                            statement.result().is_some() || statement.verdict.is_some();
                        if is_certain && stated.iter().all(|&(_, known)| known != statement) {
                            stated.push((search, statement));
                        }
                    }
                };
                let last = search.run(engine, &mut note);
                note(&last);
            }
            stated
        })?;
        let checks = stated.par_iter().map(|stated| check(&audit.tables, player, stated));
        self.0.extend(checks.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        Ok(())
    }

    pub fn finding(&self, claim: impl Into<String>, aspects: &[Aspect]) -> Finding {
        let chosen = self.0.iter().filter(|(aspect, _)| aspects.contains(aspect));
        Finding::always(claim, chosen.map(|(_, fault)| fault.clone()))
    }
}

/// Checks what was stated of one position.
fn check(
    tables: &Tables,
    player: Player,
    stated: &[(Search, Statement)],
) -> Result<Vec<(Aspect, Option<Fault>)>> {
    let Some(&(Search { position, .. }, _)) = stated.first() else { return Ok(Vec::new()) };
    let ranking = Ranking::of(&position, tables)?;
    let mut prover = MateProver::new(tables, RANKINGS_FOR_DISTANCES);
    let mut checks = Vec::new();
    for &(search, statement) in stated {
        let truth = statement.true_verdict(&ranking);
        let mut results = check_score(position, statement, truth, &mut prover)?;
        if let Some(verdict) = statement.verdict {
            let exact = ranking.verdict_on(statement.mv);
            let holds = match tables.coverage(&position) {
                Coverage::Exact => verdict == exact,
                _ => without_draw_limit(verdict) == exact.value(),
            };
            results.push((Aspect::Verdict, holds));
        }
        let fault = || Fault {
            severity: statement
                .result()
                .map_or(0, |said| (said as u32).abs_diff(truth.value() as u32)),
            text: format!(
                "{} | says {} {}{}, and the tables say {truth}",
                player.describe(search),
                statement.mv,
                statement.score,
                if statement.is_lower_bound { " or better" } else { "" },
            ),
        };
        checks.extend(results.into_iter().map(|(aspect, holds)| (aspect, (!holds).then(fault))));
    }
    Ok(checks)
}

/// Whether the score holds, in each aspect that it has and that can be settled.
fn check_score(
    position: Position,
    statement: Statement,
    truth: Verdict,
    prover: &mut MateProver,
) -> Result<Vec<(Aspect, bool)>> {
    let (mover, next) = (position.side_to_move(), position.after_unchecked(statement.mv));
    let has_value = statement.result() == Some(truth.value());
    let (winner, plies) = match statement.score {
        Score::Win(plies) => (mover, plies),
        Score::Loss(plies) => (!mover, plies),
        _ if statement.result().is_none() => return Ok(Vec::new()),
        // A loss or better is always true.
        _ if statement.is_lower_bound && statement.result() == Some(Value::Loss) => {
            return Ok(Vec::new());
        }
        _ => return Ok(vec![(Aspect::Proof, has_value)]),
    };
    let one_less = plies.saturating_sub(1);
    if statement.is_lower_bound && winner != mover {
        let loses_sooner = prover.wins_within(position, winner, one_less)?;
        return Ok(Vec::from_iter(loses_sooner.map(|sooner| (Aspect::MateBound, !sooner))));
    }
    let is_in_time = match truth.plies() {
        _ if !has_value => None,
        Some(to_capture) if to_capture > plies => Some(false),
        _ if winner != mover && statement.is_first => {
            prover.wins_within(position, winner, plies)?
        }
        _ => prover.wins_within(next, winner, one_less)?,
    };
    if statement.is_lower_bound {
        return Ok(vec![(Aspect::MateBound, has_value && is_in_time != Some(false))]);
    }
    let distance = is_in_time.map(|holds| (Aspect::MateDistance, holds));
    Ok([(Aspect::MateValue, has_value)].into_iter().chain(distance).collect())
}
