//! What the engine has to say about a game: hints, best lines, exact values and the review.

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use morris_board::{Computer, PlaySession};
use morris_core::{Game, Move};
use morris_engine::puzzles::Puzzle;
use morris_engine::review::{Analyst, Basis, Review, WhiteScore, opening_plies};
use morris_engine::{Control, Engine};

use super::console::say;
use super::lists;
use super::puzzles::OwnMistake;
use crate::analysis::summary;
use crate::output::note;

pub struct TerminalAnalysis {
    computer: Computer,
    engine: Engine,
    review: Review,
    /// The lines last listed and their game, so that `line N` steps into what the player saw.
    listed: Option<(Game, Vec<Vec<Move>>)>,
}

impl TerminalAnalysis {
    pub fn new(computer: Computer) -> Self {
        Self { engine: computer.engine(), computer, review: Review::default(), listed: None }
    }

    pub fn hint(&self, game: &Game) -> anyhow::Result<()> {
        game.turn()?;
        let hint = self.computer.hint_in(game, &Control::new())?;
        Ok(say(format_args!("Hint: {hint}\n{}", hint.basis()))?)
    }

    pub fn list_lines(&mut self, game: &Game) -> anyhow::Result<()> {
        game.turn()?;
        let (position, mover) = (game.position(), game.position().side_to_move());
        let report = self.engine.search(game, &Computer::review_limits());
        warn_of(report.table_error());
        for (number, line) in (1..).zip(report.lines()) {
            let estimate = || {
                let score = WhiteScore::new(line.score(), mover);
                format!("{} ({score} for White)", score.in_words())
            };
            let worth = line.verdict().map_or_else(estimate, |verdict| verdict.in_words(mover));
            let moves = lists::line_start(position, line.moves());
            say(format_args!("{number:>3})  {worth}\n      {moves}"))?;
        }
        let lines = report.lines().iter().map(|line| line.moves().to_vec());
        self.listed = Some((game.clone(), lines.collect()));
        Ok(say(format_args!("{} line N steps into one.", Basis::of(&self.engine, position)))?)
    }

    pub fn best_line(&mut self, game: &Game, index: usize) -> anyhow::Result<Vec<Move>> {
        if self.listed.as_ref().is_none_or(|(listed, _)| listed != game) {
            self.list_lines(game)?;
        }
        let line = self.listed.as_ref().and_then(|(_, lines)| lines.get(index));
        line.cloned().with_context(|| format!("there is no line {}", index + 1))
    }

    pub fn list_values(&mut self, game: &Game) -> anyhow::Result<()> {
        game.turn()?;
        let position = game.position();
        let Some(coverage) = self.engine.tables().map(|tables| tables.coverage(position)) else {
            bail!("values needs the tables, which morris solve builds; lines gives estimates");
        };
        let basis = Basis::of(&self.engine, position);
        let mut analyst = Analyst::new(&mut self.engine, Computer::review_limits());
        let Some(values) = analyst.move_values(game) else {
            let reason = match analyst.table_error() {
                Some(damage) => damage.into(),
                None if coverage.has_value() => "the tables do not reach every move".into(),
                None => coverage.to_string(),
            };
            bail!("no exact values, since {reason}; lines gives estimates");
        };
        Ok(say(format_args!("{}\n{basis}", lists::values(&values, position.side_to_move())))?)
    }

    /// Prints the review of the game, and gives the ply to look at: the deciding move, or else
    /// the first of the worst.
    pub fn present_review(&mut self, session: &PlaySession) -> anyhow::Result<Option<usize>> {
        self.complete_review(session)?;
        let record = session.record();
        summary::write(&mut anstream::stdout(), None, &record, &self.review, false)?;
        let marks = self.review.moves().iter().enumerate().rev();
        let marks = marks.filter_map(|(ply, judged)| Some((ply, judged.mistake()?.severity())));
        let worst = marks.max_by_key(|&(_, severity)| severity).map(|(ply, _)| ply);
        Ok(self.review.deciding_move(record.result()).or(worst))
    }

    /// The review's sentence on a marked move of `game`, and the line that was better.
    pub fn remark_on(&self, game: &Game, ply: usize) -> Option<(String, &[Move])> {
        let judgement = self.review.moves().get(ply).filter(|_| self.review.is_complete(game))?;
        Some((self.review.explain(ply)?, judgement.mistake()?.line()))
    }

    /// The moves that cost a person the win or the draw, as puzzles.
    pub fn own_mistakes(&mut self, session: &PlaySession) -> anyhow::Result<Vec<OwnMistake>> {
        self.complete_review(session)?;
        let (game, settings, review) = (session.game(), session.settings(), &self.review);
        // In a record from elsewhere, either side may be the player's.
        let is_own = |&ply: &usize| {
            settings.opponent.is_none()
                || session.source().is_some()
                || game.positions()[ply].side_to_move() == settings.side
        };
        let mut analyst = Analyst::new(&mut self.engine, Computer::review_limits());
        let posed = (0..game.moves().len()).filter(is_own).filter_map(|ply| {
            let puzzle = Puzzle::from_mistake(&mut analyst, review, game, ply, &Control::new())?;
            Some((puzzle, review.marked_move(ply)))
        });
        let mistakes: Vec<_> = posed.collect();
        let basis = review.basis();
        ensure!(!mistakes.is_empty(), "no move of yours cost a win or a draw. {basis}");
        Ok(mistakes)
    }

    fn complete_review(&mut self, session: &PlaySession) -> anyhow::Result<()> {
        let game = session.game();
        ensure!(!game.moves().is_empty(), "there are no moves to review; lines judges a position");
        if self.review.is_complete(game) {
            return Ok(());
        }
        self.review = Review::after_opening(session.source().map_or(0, opening_plies));
        self.engine.new_game();
        let style = ProgressStyle::with_template("Reviewing {bar:30} {pos}/{len}")?;
        let bar = ProgressBar::new(game.positions().len() as u64).with_style(style);
        let mut analyst = Analyst::new(&mut self.engine, Computer::review_limits());
        analyst.continue_review(&mut self.review, game, &Control::new(), |_, _| bar.inc(1));
        bar.finish_and_clear();
        warn_of(analyst.table_error());
        Ok(())
    }
}

pub fn warn_of(table_error: Option<&str>) {
    if let Some(damage) = table_error {
        note(format_args!("warning: {damage}"));
    }
}
