use morris_core::{Game, Move, Position, Rules};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

struct Step {
    position: &'static str,
    /// A move that does it. If that takes a man, so must the player's; otherwise any will do.
    example: &'static str,
    title: &'static str,
    task: &'static str,
    praise: &'static str,
}

const STEPS: [Step; 5] = [
    Step {
        position: "......../......../........ w 9 9 0 1",
        example: "d6",
        title: "Place a man",
        task: "Each side has nine men, and you take turns to put one on an empty point, such as d6.",
        praise: "Good. The crossings are the best points to begin with.",
    },
    Step {
        position: "WW....../...B.B../........ w 7 7 0 3",
        example: "g7xd2",
        title: "Close a mill",
        task: "Three of your men on one line are a mill. Place the third on g7, and take a man.",
        praise: "Each mill that you close takes one opposing man.",
    },
    Step {
        position: "WW.W..B./...B.B.W/B....... w 0 0 0 20",
        example: "g4-g7xd2",
        title: "Slide",
        task: "When all men are placed, they slide along a line to the next point. Close a mill with g4 to g7.",
        praise: "Well done. A mill can be opened, and closed again.",
    },
    Step {
        position: "W...W.../BB.B.B../....W... w 0 0 0 30",
        example: "e3-f6",
        title: "Fly",
        task: "With only three men left, you may fly to any empty point. Fly e3 to f6, to block a mill.",
        praise: "Flying keeps a side with three men in the game.",
    },
    Step {
        position: "WW....../B..B.B../......W. w 0 0 0 40",
        example: "c3-g7xd2",
        title: "Win",
        task: "A side with two men, or with no move, has lost. Fly c3 to g7 for one last mill.",
        praise: "You won, and you know the rules. Easy is a good first opponent.",
    },
];

/// The rules, taught in a few moves on the board.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lesson {
    index: usize,
    played: Option<Move>,
}

impl Lesson {
    /// The step's position, and the player's move once it is made.
    pub fn game(&self) -> Result<Game> {
        let start = Position::parse(self.step().position, Rules::default());
        let mut game = Game::from(start.expect("a test plays every step"));
        self.played.map_or(Ok(()), |mv| game.play(mv))?;
        Ok(game)
    }

    /// A move that completes the step.
    pub fn example(&self) -> Move {
        self.step().example.parse().expect("a test plays every step")
    }

    /// As in `2 of 5: Close a mill`.
    pub fn title(&self) -> String {
        format!("{} of {}: {}", self.number(), STEPS.len(), self.step().title)
    }

    /// What to do or, once it is done, what was learned.
    pub fn text(&self) -> &'static str {
        if self.is_done() { self.step().praise } else { self.step().task }
    }

    /// Whether the step's move has been made.
    pub fn is_done(&self) -> bool {
        self.played.is_some()
    }

    /// Plays the step's move, if it does what the step teaches.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        Self { played: None, ..*self }.game()?.play(mv)?;
        if self.example().is_capture() && !mv.is_capture() {
            return Err(Error::NoMill);
        }
        self.played = Some(mv);
        Ok(())
    }

    /// The next step, unless this is the last.
    pub fn following(&self) -> Option<Self> {
        (self.number() < STEPS.len()).then(|| Self { index: self.number(), played: None })
    }

    /// From 1.
    fn number(&self) -> usize {
        self.index.min(STEPS.len() - 1) + 1
    }

    fn step(&self) -> &'static Step {
        &STEPS[self.number() - 1]
    }
}
