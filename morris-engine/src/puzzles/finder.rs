use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use morris_core::internal::{State, state_of};
use morris_core::{Game, Move, Phase, Position, Rules};

use super::casual_games::casual_game;
use super::puzzle::Puzzle;
use super::solution::{key_move, refute_other_moves, right_moves};
use super::theme::Theme;
use crate::review::Analyst;
use crate::tables::{TableError, Tables};
use crate::{Control, Engine, Limits, Strength, Value};

/// The games without a find after which a phase is given up.
const MOST_BARREN_GAMES: u32 = 2000;
/// A solution with more branches than this is no puzzle.
const MOST_POSITIONS: usize = 7;
/// A step must find the first move with each of this many seeds.
const GRADING_SEEDS: u64 = 3;

/// Finds puzzles in games that it plays: won positions that have one winning first move.
///
/// It yields one from each phase in turn, no two alike or from one game, and ends when thousands
/// of games bring no more. The same seed and tables give the same puzzles.
#[derive(Debug)]
pub struct Finder {
    tables: Tables,
    engine: Engine,
    rules: Rules,
    random: Rng,
    phases: VecDeque<Phase>,
    theme: Option<Theme>,
    least_grade: u32,
    tried: HashSet<State>,
}

impl Finder {
    /// For the standard rules, with seed 0.
    pub fn new(tables: Tables) -> Self {
        let mut engine = Engine::new();
        engine.set_tables(Some(tables.clone()));
        Self {
            tables,
            engine,
            rules: Rules::default(),
            random: Rng::with_seed(0),
            phases: [Phase::Placing, Phase::Moving, Phase::Flying].into(),
            theme: None,
            least_grade: 0,
            tried: HashSet::new(),
        }
    }

    /// Sets the rules, which the tables must cover.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the seed of the games.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), ..self }
    }

    /// Finds only puzzles that start in this phase.
    #[must_use]
    pub fn with_phase(self, phase: Phase) -> Self {
        Self { phases: [phase].into(), ..self }
    }

    /// Finds only puzzles with this theme.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// Finds only puzzles that no weaker step solves.
    #[must_use]
    pub fn with_least_grade(self, grade: Strength) -> Self {
        Self { least_grade: grade.step(), ..self }
    }

    fn find(&mut self) -> Result<Option<Puzzle>, TableError> {
        while let Some(phase) = self.phases.pop_front() {
            if !self.may_arise(phase)? {
                continue;
            }
            for _ in 0..MOST_BARREN_GAMES {
                if let Some(puzzle) = self.find_in_new_game(phase)? {
                    self.phases.push_back(phase);
                    return Ok(Some(puzzle));
                }
            }
        }
        Ok(None)
    }

    /// False where it is plain that no game brings a puzzle.
    fn may_arise(&self, phase: Phase) -> Result<bool, TableError> {
        if self.tables.why_unusable(self.rules).is_some() {
            return Ok(false);
        }
        Ok(match phase {
            Phase::Placing => self.tables.probe(&Position::new(self.rules))?.is_some(),
            Phase::Flying => self.rules.flying(),
            _ => true,
        })
    }

    fn find_in_new_game(&mut self, phase: Phase) -> Result<Option<Puzzle>, TableError> {
        let game = casual_game(self.rules, phase, &mut self.random);
        for &position in game.positions() {
            if position.phase(position.side_to_move()) == phase
                && self.tried.insert(state_of(&position.canonical()))
                && let Some(puzzle) = self.puzzle_at(position)?
            {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    fn puzzle_at(&mut self, position: Position) -> Result<Option<Puzzle>, TableError> {
        let Some((key, plies @ 3..)) = key_move(&self.tables, &position)? else { return Ok(None) };
        let game = Game::from(position);
        let Some(grade) = self.grade(&game, key) else { return Ok(None) };
        let mut analyst = Analyst::new(&mut self.engine, Limits::new());
        let mut answers = right_moves(&self.tables, &mut analyst, &game, plies)?;
        let line = answers.main_line();
        // The tables' distance also ends at a capture by the defender, which is no place to stop.
        let end = line.iter().fold(position, |position, &mv| position.after_unchecked(mv));
        if !line.last().is_some_and(|last| last.is_capture()) && end.outcome().is_none() {
            return Ok(None);
        }
        let themes = Theme::of_line(&position, &line);
        let is_wanted = self.theme.map_or(!themes.is_empty(), |theme| themes.contains(&theme));
        if !is_wanted || answers.count_positions() > MOST_POSITIONS {
            return Ok(None);
        }
        refute_other_moves(&self.tables, &mut analyst, &game, &mut answers)?;
        // After an error in the tables, the replies are only a search's.
        let is_proven = analyst.table_error().is_none();
        let grade = Some(grade);
        Ok(is_proven.then_some(Puzzle {
            position,
            goal: Value::Win,
            is_proven,
            grade,
            themes,
            answers,
        }))
    }

    /// The weakest step that finds `key`, if any does and it is not too weak.
    fn grade(&mut self, game: &Game, key: Move) -> Option<Strength> {
        let solver = Strength::all().find(|&strength| {
            (0..GRADING_SEEDS).all(|seed| {
                self.engine.set_seed(seed);
                let report =
                    self.engine.search_as(Some(strength), game, &Limits::new(), &Control::new());
                report.best_move() == Some(key)
            })
        });
        solver.filter(|solver| solver.step() >= self.least_grade)
    }
}

impl Iterator for Finder {
    type Item = Result<Puzzle, TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find().transpose()
    }
}
