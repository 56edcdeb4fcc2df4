//! Setting up a position, a few men at a time.

use std::ops::ControlFlow;

use anyhow::{Context, bail, ensure};
use morris_board::Draft;
use morris_core::{Color, Point, Position};
use morris_engine::internal::Words;

use super::command::split;
use super::console::{Console, Mode, say};
use super::picture;

const HELP: &str = "\
white a7 d7    put men on points; black does the same, and empty clears points
hands 4 4      give White and Black men to place
turn black     choose who moves
clear          empty the board and the hands
position TEXT  take position text
done           play from here; game leaves the game as it was";

/// Lets the player change `start`, and gives the position unless they went back.
pub fn edit(start: &Position, console: &mut Console) -> anyhow::Result<Option<Position>> {
    let mut editor = PositionEditor { draft: Draft::to_edit(start), start: *start, finished: None };
    editor.show()?;
    say(HELP)?;
    console.run(&mut editor)?;
    Ok(editor.finished)
}

struct PositionEditor {
    draft: Draft,
    start: Position,
    finished: Option<Position>,
}

impl PositionEditor {
    fn put(&mut self, man: Option<Color>, points: &str) -> anyhow::Result<()> {
        let points = points.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let points = points.map(str::parse).collect::<Result<Vec<Point>, _>>()?;
        ensure!(!points.is_empty(), "name the points, as in white a7 d7");
        points.into_iter().for_each(|point| self.draft.put(point, man));
        Ok(())
    }

    fn build(&self) -> anyhow::Result<Position> {
        let built = self.draft.build()?;
        // The draft has no draw clock and no move number.
        let is_unchanged = |start: &Position| Draft::from(start) == self.draft;
        let position = Some(self.start).filter(is_unchanged).unwrap_or(built);
        match position.outcome() {
            Some(outcome) => bail!("the game would be over at once ({outcome})"),
            None => Ok(position),
        }
    }

    fn show(&self) -> anyhow::Result<()> {
        let (board, mover) = (picture::draft(&self.draft), self.draft.mover());
        let doubt = self.draft.doubt(Words::default()).unwrap_or_default();
        Ok(say(format!("{board}\n{mover} to move. {doubt}").trim_end())?)
    }
}

impl Mode for PositionEditor {
    fn prompt(&self) -> String {
        "setup> ".into()
    }

    fn obey(&mut self, line: &str, console: &mut Console) -> anyhow::Result<ControlFlow<()>> {
        let (word, rest) = split(line);
        match (word.as_str(), rest) {
            ("done", "") => {
                self.finished = Some(self.build()?);
                return Ok(ControlFlow::Break(()));
            }
            ("game" | "cancel", "") => return Ok(ControlFlow::Break(())),
            ("quit", "") => console.close(),
            ("help", _) => say(HELP)?,
            ("board", "") => self.show()?,
            ("position", text) => {
                self.start = Position::parse_any(text, self.draft.rules())?;
                self.draft = Draft::from(&self.start);
                self.show()?;
            }
            (change, rest) => {
                match (change, rest) {
                    ("white" | "black", points) => self.put(Some(change.parse()?), points)?,
                    ("empty", points) => self.put(None, points)?,
                    ("hands", counts) => {
                        let [white, black] = parse_hands(counts)?;
                        self.draft.set_hand(Color::White, white);
                        self.draft.set_hand(Color::Black, black);
                    }
                    ("turn", side) => self.draft.set_mover(side.parse()?),
                    ("clear", "") => self.draft.clear(),
                    _ => bail!("that is no command of the set-up (help lists them)"),
                }
                self.show()?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn parse_hands(text: &str) -> anyhow::Result<[u32; 2]> {
    let counts: Option<Vec<u32>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    let hands = counts.and_then(|counts| counts.try_into().ok());
    hands.context("hands takes White's men and Black's, as in hands 4 4")
}
