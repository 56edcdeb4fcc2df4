//! Shows what the engine has to say about a game: hints, best lines, exact values and the review.

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use morris_board::exercises::Mistakes;
use morris_board::{Computer, PlaySession};
use morris_core::{Game, Move};
use morris_engine::Control;
use morris_engine::internal::Words;
use morris_engine::review::{Analyst, Assessment, Basis, Review};

use super::console::say;
use super::lists;
use crate::analysis::summary;
use crate::output::note;

pub struct TerminalAnalysis {
    computer: Computer,
    review: Review,
    /// The lines last listed and their game, so that `line N` steps into what the player saw.
    listed: Option<(Game, Assessment)>,
}

impl TerminalAnalysis {
    pub fn new(computer: Computer) -> Self {
        Self { computer, review: Review::default(), listed: None }
    }

    pub fn list_lines(&mut self, game: &Game) -> anyhow::Result<()> {
        game.turn()?;
        let found = analyse(&self.computer, |analyst| analyst.assess(game, &Control::new()));
        let (_, assessment) = self.listed.insert((game.clone(), found.context("it was stopped")?));
        let lines = Words::default().best_lines(assessment);
        let basis = Words::default().lines_basis(assessment);
        Ok(say(format_args!("{lines}{basis} line N steps into one."))?)
    }

    pub fn best_line(&mut self, game: &Game, index: usize) -> anyhow::Result<Vec<Move>> {
        if self.listed.as_ref().is_none_or(|(listed, _)| listed != game) {
            self.list_lines(game)?;
        }
        let line = self.listed.as_ref().and_then(|(_, assessment)| assessment.lines().get(index));
        Ok(line.with_context(|| format!("there is no line {}", index + 1))?.moves().to_vec())
    }

    pub fn list_values(&self, game: &Game) -> anyhow::Result<()> {
        let position = *game.turn()?.position();
        let values = analyse(&self.computer, |analyst| analyst.value_moves(game, &Control::new()));
        let basis = self.computer.with_engine(|engine| Basis::of(engine, &position));
        let values =
            values.with_context(|| Words::default().why_no_values(&basis, game.rules()))?;
        Ok(say(format_args!("{}\n{basis}", lists::values(&values, position.side_to_move())))?)
    }

    pub fn explore(&self, game: &Game) -> anyhow::Result<()> {
        game.turn()?;
        let found = analyse(&self.computer, |analyst| analyst.explore(game, &Control::new()));
        Ok(say(format_args!("{}\nexplore MOVE steps into one.", found.context("it was stopped")?))?)
    }

    /// Prints the review of the game, and gives the ply to look at.
    pub fn present_review(&mut self, session: &PlaySession) -> anyhow::Result<Option<usize>> {
        self.complete_review(session)?;
        let record = session.record();
        summary::write(&mut anstream::stdout(), None, &record, &self.review, false)?;
        Ok(self.review.key_move(record.result()))
    }

    /// The review's sentence on a marked move of `game`, and the line that was better.
    pub fn remark_on(&self, game: &Game, ply: usize) -> Option<(String, &[Move])> {
        let judgement = self.review.moves().get(ply).filter(|_| self.review.is_complete(game))?;
        Some((self.review.explain(ply)?, judgement.mistake()?.line()))
    }

    /// The moves that cost a person the win or the draw, as puzzles.
    pub fn own_mistakes(&mut self, session: &PlaySession) -> anyhow::Result<Mistakes> {
        self.complete_review(session)?;
        let (game, side) = (session.game(), session.own_side());
        Ok(analyse(&self.computer, |analyst| {
            Mistakes::find(analyst, game, &self.review, side, &Control::new())
        })?)
    }

    fn complete_review(&mut self, session: &PlaySession) -> anyhow::Result<()> {
        let game = session.game();
        ensure!(!game.moves().is_empty(), "there are no moves to review; lines judges a position");
        let style = ProgressStyle::with_template("Reviewing {bar:30} {pos}/{len}")?;
        let bar = ProgressBar::new(game.positions().len() as u64).with_style(style);
        let record = session.record_to_review(game);
        let show = |done, _| bar.set_position(done as u64);
        analyse(&self.computer, |analyst| {
            analyst.continue_review(&mut self.review, &record, &Control::new(), show);
        });
        bar.finish_and_clear();
        Ok(())
    }
}

pub fn hint(computer: &Computer, game: &Game) -> anyhow::Result<()> {
    game.turn()?;
    let hint = computer.hint_in(game, &Control::new())?;
    Ok(say(format_args!("Hint: {hint}\n{}", Words::default().hint_basis(&hint)))?)
}

fn analyse<T>(computer: &Computer, work: impl FnOnce(&mut Analyst) -> T) -> T {
    let (result, damage) = computer.analyse(work);
    warn_of(damage.as_deref());
    result
}

pub fn warn_of(table_error: Option<&str>) {
    if let Some(damage) = table_error {
        note(format_args!("warning: {damage}"));
    }
}
