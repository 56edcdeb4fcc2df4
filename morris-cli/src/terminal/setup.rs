//! Setting up a position, a few men at a time.

use std::ops::ControlFlow;

use anyhow::{Context, bail, ensure};
use morris_core::{Color, Point, Position, Rules, Setup};

use super::command::split;
use super::console::{Console, Mode, say};
use super::picture;

const HELP: &str = "\
white a7 d7    put men on points; black does the same, and empty clears points
hands 3 4      give White and Black men to place
turn black     choose who moves
clear          empty the board and the hands
position TEXT  take position text
done           play from here; game leaves the game as it was";

/// Lets the player change `start`, and gives the position unless they went back.
pub fn edit(start: &Position, console: &mut Console) -> anyhow::Result<Option<Position>> {
    let mut editor = PositionEditor::of(start);
    editor.show()?;
    say(HELP)?;
    console.run(&mut editor)?;
    Ok(editor.finished)
}

struct PositionEditor {
    rules: Rules,
    men: Vec<(Point, Color)>,
    hands: [u32; 2],
    mover: Color,
    /// What the men do not show: the draw clock, the move number and a barred move. A change to
    /// the position starts these afresh.
    unchanged: Option<Position>,
    finished: Option<Position>,
}

impl PositionEditor {
    fn of(position: &Position) -> Self {
        let points = position.rules().board().points().iter();
        Self {
            rules: position.rules(),
            men: points.filter_map(|point| Some((point, position.man_at(point)?))).collect(),
            hands: [Color::White, Color::Black].map(|color| position.in_hand(color)),
            mover: position.side_to_move(),
            unchanged: Some(*position),
            finished: None,
        }
    }

    fn put(&mut self, man: Option<Color>, points: &str) -> anyhow::Result<()> {
        let points = points.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let points = points.map(str::parse).collect::<Result<Vec<Point>, _>>()?;
        ensure!(!points.is_empty(), "name the points, as in white a7 d7");
        for point in points {
            self.men.retain(|man| man.0 != point);
            self.men.extend(man.map(|color| (point, color)));
        }
        // As on a real board, a man that the side cannot have besides comes from its hand.
        if let Some(color) = man {
            let on_board = self.men.iter().filter(|man| man.1 == color).count() as u32;
            let hand = &mut self.hands[color as usize];
            *hand = self.rules.men().saturating_sub(on_board).min(*hand);
        }
        Ok(())
    }

    fn build(&self) -> anyhow::Result<Position> {
        let setup = Setup::new(self.rules)
            .with_hand(Color::White, self.hands[Color::White as usize])
            .with_hand(Color::Black, self.hands[Color::Black as usize])
            .with_side_to_move(self.mover);
        let setup = self.men.iter().fold(setup, |setup, man| setup.with_man(man.0, Some(man.1)));
        let position = self.unchanged.map_or_else(|| setup.build(), Ok)?;
        match position.outcome() {
            Some(outcome) => bail!("the game would be over at once ({outcome})"),
            None => Ok(position),
        }
    }

    fn show(&self) -> anyhow::Result<()> {
        let board = picture::set_up(self.rules.board(), &self.men, self.hands);
        Ok(say(format_args!("{board}\n{} to move.", self.mover))?)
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
                *self = Self::of(&Position::parse_any(text, self.rules)?);
                self.show()?;
            }
            (change, rest) => {
                match (change, rest) {
                    ("white" | "black", points) => self.put(Some(change.parse()?), points)?,
                    ("empty", points) => self.put(None, points)?,
                    ("hands", counts) => self.hands = parse_hands(counts)?,
                    ("turn", side) => self.mover = side.parse()?,
                    ("clear", "") => (self.men, self.hands) = Default::default(),
                    _ => bail!("that is no command of the set-up (help lists them)"),
                }
                self.unchanged = None;
                self.show()?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn parse_hands(text: &str) -> anyhow::Result<[u32; 2]> {
    let counts: Option<Vec<u32>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    let hands = counts.and_then(|counts| counts.try_into().ok());
    hands.context("hands takes White's men and Black's, as in hands 3 4")
}
