use morris_core::{Game, Move, Position};

use super::assessment::{Assessment, BestLine, is_drawn};
use super::basis::{Basis, Limitation};
use super::outlook::{OutlookModel, Reading};
use super::white_score::WhiteScore;
use crate::engine::Judge;
use crate::search::{Timer, book_value, likely_score};
use crate::tables::{Effort, TableError, Tables};
use crate::{Control, Engine, Known, Limits, Line, Report, Score, Source, Value, Verdict};

/// The nodes of each search if the limits set no bound.
const DEFAULT_NODES: u64 = 600_000;
/// The searches that a position may take while its result is in doubt.
const MOST_SEARCHES: u32 = 8;

/// An engine at work on a review, a hint or a puzzle.
///
/// It judges at full strength, whatever level the engine plays at. It forgets earlier searches
/// for each position, so under a depth or node limit, and with one thread, its answers depend on
/// nothing but the game, the limits, and the engine's tables, networks and size of hash table.
///
/// The engine keeps what it remembers of a game. The analyst has a hash table of its own, which is
/// sized for the limits, up to the size of the engine's or 256 MB.
#[derive(Debug)]
pub struct Analyst<'a> {
    pub(crate) engine: &'a mut Engine,
    pub(crate) judge: Judge,
    pub(crate) limits: Limits,
    table_error: Option<String>,
}

impl<'a> Analyst<'a> {
    /// `limits` bound each search and set the number of lines. If they set no bound, a search
    /// takes 600,000 nodes. Under a node limit alone, a position whose result stays in doubt gets
    /// up to eight searches.
    pub fn new(engine: &'a mut Engine, limits: Limits) -> Self {
        let limits = if limits.is_bounded() { limits } else { limits.with_nodes(DEFAULT_NODES) };
        let limits = limits.with_root_moves([]);
        Self { engine, judge: Judge::new(&limits), limits, table_error: None }
    }

    /// Damage that was met in the tables, after which a search stood in.
    pub fn table_error(&self) -> Option<&str> {
        self.table_error.as_deref()
    }

    /// The game's present position with its best lines, or `None` if `control` was stopped.
    pub fn assess(&mut self, game: &Game, control: &Control) -> Option<Assessment> {
        self.look(game, true, self.limits.lines, control)
    }

    /// As [`assess`](Self::assess). A draw by repetition or by the clock counts only if the game
    /// `stops_here`.
    pub(super) fn look(
        &mut self,
        game: &Game,
        stops_here: bool,
        lines: usize,
        control: &Control,
    ) -> Option<Assessment> {
        let position = *game.position();
        if stops_here && is_drawn(game) {
            let verdict = self.ask_tables(|tables| tables.probe_game(game));
            return Some(Assessment::drawn(position, verdict));
        }
        self.judge.forget();
        let limits = Limits { lines, values_every_move: true, ..self.limits.clone() };
        let (report, reading) = self.read(game, &limits, control)?;
        // The search has counted the repetitions, which is too much work to do twice.
        let from_tables = match report.verdict() {
            Some(best) if is_drawn(game) => Some(best),
            best => self.ask_tables(|tables| tables.probe_game_by(game, || Ok(best))),
        };
        let from_book = reading.known.filter(|known| known.source() == Source::Book);
        let by_book = || Some(Verdict::new(from_book?.value()?, None));
        let mut assessment = Assessment {
            position,
            score: WhiteScore::new(reading.score, position.side_to_move()),
            depth: report.depth(),
            lines: Vec::new(),
            verdict: from_tables.or_else(by_book),
            known: Known::firmest([from_tables.map(Known::from_tables), reading.known]),
            is_handwritten: reading.is_handwritten,
            ranking: report.ranking.clone(),
            basis: Basis::default(),
            ends_drawn: false,
        };
        assessment.lines = report.lines().iter().map(|line| assessment.line_from(line)).collect();
        if let Some(best) = assessment.lines.first_mut() {
            best.score = assessment.score;
        }
        assessment.basis = self.basis(&assessment);
        Some(assessment)
    }

    /// Searches the game's position. Where only nodes are limited and the result stays in doubt, it
    /// searches again, and the hash table takes each search further than the last.
    pub(crate) fn read(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Option<(Report, Reading)> {
        let position = *game.position();
        let network = self.engine.network_for(&position);
        let is_handwritten = network.is_none();
        let from_book = network.and_then(|network| book_value(&network, &position));
        let only_nodes =
            limits.depth.is_none() && limits.move_time.is_none() && limits.clock.is_none();
        let mut searches_left = if only_nodes { MOST_SEARCHES } else { 1 };
        loop {
            let report = self.search(game, limits, control)?;
            let from_book = from_book.filter(|_| report.verdict().is_none());
            let known = Known::firmest([from_book, proven_by(&report, &position)]);
            let mut score = score_within(report.score(), from_book);
            if let Some(network) = from_book.and(self.engine.network_for(&position)) {
                score = likely_score(&network, &position, score);
            }
            let reading = Reading { position, score, known, is_handwritten };
            searches_left -= 1;
            if searches_left == 0
                || report.verdict().is_some()
                || !OutlookModel::FITTED.is_in_doubt(reading)
            {
                return Some((report, reading));
            }
        }
    }

    /// The best lines that begin with another move than `excluded`.
    pub(super) fn other_lines(
        &mut self,
        game: &Game,
        assessment: &Assessment,
        excluded: Move,
        limits: Limits,
        control: &Control,
    ) -> Option<Vec<BestLine>> {
        let mut others = game.position().legal_moves().to_vec();
        others.retain(|&mv| mv != excluded);
        if others.is_empty() {
            return Some(Vec::new());
        }
        let report = self.search(game, &limits.with_root_moves(others), control)?;
        Some(report.lines().iter().map(|line| assessment.line_from(line)).collect())
    }

    fn basis(&self, assessment: &Assessment) -> Basis {
        let basis = Basis::of(self.engine, &assessment.position);
        let limitation = if basis.positions_from_tables() == 0 {
            return basis;
        } else if assessment.verdict.is_some_and(|verdict| !verdict.is_proven()) {
            Limitation::UnsettledRepetition
        } else if !assessment.ranking.is_empty() {
            return basis;
        } else if self.table_error.is_some() {
            Limitation::DamagedTables
        } else {
            Limitation::PartialTables
        };
        Basis::search(self.engine, &assessment.position, limitation)
    }

    /// What counting the repetitions may take, where no search does it.
    pub(super) fn effort<'c>(&self, control: &'c Control) -> Effort<'c> {
        let mut timer = Timer::start(&self.limits, control);
        Effort::within(&self.limits, move || control.is_stopped() || timer.must_stop(control))
    }

    /// There is no report if `control` was stopped.
    pub(crate) fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Option<Report> {
        let report = self.judge.search(self.engine, game, limits, control);
        self.table_error = self.table_error.take().or(report.table_error().map(str::to_owned));
        (!control.is_stopped()).then_some(report)
    }

    pub(super) fn ask_tables<T>(
        &mut self,
        question: impl FnOnce(&Tables) -> Result<Option<T>, TableError>,
    ) -> Option<T> {
        question(self.engine.tables()?).unwrap_or_else(|error| {
            self.table_error.get_or_insert_with(|| error.to_string());
            None
        })
    }
}

/// What the end of the game, or else the best line, shows of the mover's result.
fn proven_by(report: &Report, position: &Position) -> Option<Known> {
    let Some(outcome) = position.outcome() else {
        return report.lines().first().and_then(Line::known);
    };
    let value = match outcome.winner() {
        Some(winner) if winner == position.side_to_move() => Value::Win,
        Some(_) => Value::Loss,
        None => Value::Draw,
    };
    Some(Known::exactly(value, Source::ForcedEnd))
}

/// At the book's last ply the search hears nothing from it, though the book knows the position.
pub(super) fn score_within(score: Score, known: Option<Known>) -> Score {
    match (score, known) {
        (Score::Estimate(estimate), Some(known)) => Score::Estimate(known.bound(estimate)),
        _ => score,
    }
}
