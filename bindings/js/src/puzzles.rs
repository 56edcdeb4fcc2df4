use morris_engine::internal::Words;
use morris_engine::puzzles::{self, Feedback};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, illegal_move, json_form, parse, to_js, with_text};
use crate::game::Game;
use crate::position::Position;
use crate::record::GameRecord;

/// A position with a task, and the answer to every move. An `Attempt` poses it.
#[wasm_bindgen]
pub struct Puzzle(pub(crate) puzzles::Puzzle);

json_form!(Puzzle, "string");

#[wasm_bindgen]
impl Puzzle {
    /// From the line of text that it prints as.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Puzzle> {
        parse(text).map(Self)
    }

    /// A few hundred puzzles of the standard game, proved by the tables, the easiest first.
    pub fn shipped() -> Vec<Puzzle> {
        puzzles::shipped().iter().cloned().map(Self).collect()
    }

    /// A name that stays the same between releases.
    #[wasm_bindgen(getter)]
    pub fn id(&self) -> String {
        self.0.id()
    }

    /// The start, with the player to move.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The result to reach.
    #[wasm_bindgen(getter, unchecked_return_type = r#""win" | "draw""#)]
    pub fn goal(&self) -> String {
        self.0.goal().to_string()
    }

    /// The goal in words.
    #[wasm_bindgen(getter)]
    pub fn task(&self) -> String {
        self.0.task()
    }

    /// Whether every answer is certain. If not, they are a search's estimates.
    #[wasm_bindgen(getter = isProven)]
    pub fn is_proven(&self) -> bool {
        self.0.is_proven()
    }

    /// The weakest strength that finds the first move. A puzzle from a mistake has none.
    #[wasm_bindgen(getter, unchecked_return_type = "number | null")]
    pub fn grade(&self) -> JsValue {
        to_js(self.0.grade())
    }

    /// The ideas in the solution, such as `running mill`.
    #[wasm_bindgen(getter, unchecked_return_type = "string[]")]
    pub fn themes(&self) -> JsValue {
        to_js(self.0.themes())
    }

    /// The main line, with the best defence.
    #[wasm_bindgen(getter, unchecked_return_type = "Move[]")]
    pub fn solution(&self) -> JsValue {
        to_js(self.0.solution())
    }

    /// The solution as a record.
    #[wasm_bindgen(js_name = toRecord)]
    pub fn record(&self) -> GameRecord {
        self.0.to_record().into()
    }

    /// The text that the constructor reads.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.0.to_string()
    }
}

/// A puzzle being solved. It needs no engine.
#[wasm_bindgen]
pub struct Attempt(puzzles::Attempt);

json_form!(Attempt, "object");

#[wasm_bindgen]
impl Attempt {
    /// At the puzzle's first position.
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle) -> Attempt {
        Self(puzzles::Attempt::new(puzzle.0.clone()))
    }

    /// The puzzle.
    #[wasm_bindgen(getter)]
    pub fn puzzle(&self) -> Puzzle {
        Puzzle(self.0.puzzle().clone())
    }

    /// A copy of the game of the right moves so far, with the defence.
    #[wasm_bindgen(getter)]
    pub fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    /// Whether the last right move has been played.
    #[wasm_bindgen(getter = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// A right move, until the puzzle is solved.
    #[wasm_bindgen(getter = nextMove, unchecked_return_type = "Move | null")]
    pub fn next_move(&self) -> JsValue {
        to_js(self.0.next_move())
    }

    /// What to look for, in words that do not give the move away.
    #[wasm_bindgen(getter, unchecked_return_type = "string | null")]
    pub fn clue(&self) -> JsValue {
        to_js(Words::default().clue(&self.0))
    }

    /// Tries a legal move. A right one is played, and so is the defence.
    #[wasm_bindgen(unchecked_return_type = "Feedback")]
    pub fn play(&mut self, #[wasm_bindgen(js_name = "move")] text: &str) -> Result<JsValue> {
        let feedback = self.0.play(parse(text)?).map_err(illegal_move)?;
        let reason = if let Feedback::Wrong(reason) = &feedback { Some(reason) } else { None };
        Ok(to_js(with_text(&feedback, reason)))
    }
}
