use morris_core::Game;

use super::assessment::{Assessment, BestLine, is_drawn};
use super::basis::Basis;
use super::white_score::WhiteScore;
use crate::search::Timer;
use crate::tables::{Effort, TableError, Tables};
use crate::{Control, Engine, Limits, Report, Strength};

/// The nodes of each search if the limits set no bound.
const DEFAULT_NODES: u64 = 300_000;

/// An engine at work on a review, a hint or a puzzle.
///
/// It judges at full strength, whatever level the engine plays at, and with the engine's tables.
#[derive(Debug)]
pub struct Analyst<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    table_error: Option<String>,
}

impl<'a> Analyst<'a> {
    /// `limits` bound each search and set the number of lines. If they set no bound, a search
    /// takes 300,000 nodes.
    pub fn new(engine: &'a mut Engine, limits: Limits) -> Self {
        let limits = if limits.is_bounded() { limits } else { limits.with_nodes(DEFAULT_NODES) };
        let limits = Limits { values_every_move: true, ..limits.with_root_moves([]) };
        Self { engine, limits, table_error: None }
    }

    /// Damage that was met in the tables, after which a search stood in.
    pub fn table_error(&self) -> Option<&str> {
        self.table_error.as_deref()
    }

    pub(super) fn forget_searches(&mut self) {
        self.engine.new_game();
    }

    /// The game's present position, with at least `lines` best lines. A draw by repetition or by
    /// the clock counts only if the game `stops_here`.
    pub(crate) fn assess(
        &mut self,
        game: &Game,
        stops_here: bool,
        lines: usize,
        control: &Control,
    ) -> Assessment {
        let position = *game.position();
        let mut assessment = Assessment {
            position,
            score: WhiteScore::EVEN,
            depth: 0,
            lines: Vec::new(),
            verdict: None,
            ranking: Vec::new(),
            basis: Basis::default(),
            ends_drawn: stops_here && is_drawn(game),
        };
        if assessment.ends_drawn {
            assessment.verdict = self.ask_tables(|tables| tables.probe_game(game));
            return assessment;
        }
        let limits = self.limits.clone().with_lines(self.limits.lines.max(lines));
        let report = self.search(None, game, &limits, control);
        // The search has counted the repetitions, which is too much work to do twice.
        let best = report.verdict();
        assessment.ranking = report.ranking.clone();
        assessment.verdict = if is_drawn(game) && best.is_some() {
            best
        } else {
            self.ask_tables(|tables| tables.probe_game_by(game, || Ok(best)))
        };
        assessment.basis = self.basis(&assessment);
        let for_white = |score| WhiteScore::new(score, position.side_to_move());
        assessment.score = for_white(report.score());
        assessment.depth = report.depth();
        assessment.lines = (report.lines().iter())
            .map(|line| BestLine {
                score: for_white(line.score()),
                moves: line.moves().to_vec(),
                verdict: assessment.verdict_on(line.first_move()),
            })
            .collect();
        assessment
    }

    fn basis(&self, assessment: &Assessment) -> Basis {
        let position = &assessment.position;
        let basis = Basis::of(self.engine, position);
        let reason = match assessment.proven_verdict() {
            _ if basis.positions_from_tables() == 0 => return basis,
            None if assessment.verdict.is_some() => {
                "the tables could not settle whether a repetition draws"
            }
            Some(_) if !assessment.ranking.is_empty() => return basis,
            _ => self.table_error().unwrap_or("the tables do not reach every move"),
        };
        Basis::search(self.engine, position, reason)
    }

    /// What counting the repetitions may take, where no search does it.
    pub(super) fn effort<'c>(&self, control: &'c Control) -> Effort<'c> {
        let mut timer = Timer::start(&self.limits, control);
        Effort::within(&self.limits, move || control.is_stopped() || timer.must_stop(control))
    }

    pub(crate) fn search(
        &mut self,
        strength: Option<Strength>,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) -> Report {
        let report = self.engine.search_as(strength, game, limits, control);
        self.table_error = self.table_error.take().or(report.table_error().map(str::to_owned));
        report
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
