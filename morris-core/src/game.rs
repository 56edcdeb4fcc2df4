use crate::record::GameResult;
use crate::{Color, IllegalMove, Move, Moves, Outcome, Position, Reason, Rules, Turn};

/// How often a position must arise to draw.
const DRAWING_OCCURRENCES: usize = 3;

/// A position with its history: undo, the draws, and ends that the board does not show.
///
/// It prints and parses as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The plies after which a position arose for the second time, while that could still matter.
    returns: Vec<usize>,
    /// A resignation, an agreed draw or a loss on time.
    declared: Option<Outcome>,
}

impl Game {
    /// A game from the empty board.
    pub fn new(rules: Rules) -> Self {
        Position::new(rules).into()
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.start().rules()
    }

    /// The position that the game began from.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game stands ended, or `None` while it goes on. A win outranks a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        let rules = self.rules();
        if let Some(outcome) = self.final_outcome() {
            Some(outcome)
        } else if rules.repetition() && self.repeats().nth(DRAWING_OCCURRENCES - 1).is_some() {
            Some(Outcome::draw(Reason::Repetition))
        } else if self.is_out_of_time() {
            Some(Outcome::draw(Reason::NoCapture))
        } else {
            None
        }
    }

    /// Who has won, as a record states it: [`Unknown`](GameResult::Unknown) while the game goes on.
    pub fn result(&self) -> GameResult {
        self.outcome().map(GameResult::from).unwrap_or_default()
    }

    /// How often the present position has arisen, this time included.
    pub fn occurrences(&self) -> usize {
        self.repeats().count()
    }

    /// The occurrences of the present position, the latest first.
    fn repeats(&self) -> impl Iterator<Item = &Position> {
        let position = self.position();
        let since_reset = (position.quiet_plies() as usize).saturating_add(1);
        let candidates = self.positions.iter().rev().take(since_reset).step_by(2);
        candidates.filter(|earlier| earlier.repeats(position))
    }

    /// Once the clock has run out, every move that could repeat draws anyway.
    fn repetition_matters(&self) -> bool {
        self.rules().repetition() && !self.is_out_of_time()
    }

    fn is_out_of_time(&self) -> bool {
        let position = self.position();
        position.draw_limit().is_some_and(|limit| position.quiet_plies() >= limit)
    }

    /// The positions that draw the game if they arise again.
    pub(crate) fn seen_twice(&self) -> impl Iterator<Item = &Position> {
        let reset = self.moves.len().saturating_sub(self.position().quiet_plies() as usize);
        let recent = self.returns.iter().rev();
        let recent = recent.take_while(move |&&ply| ply > reset && self.repetition_matters());
        recent.map(|&ply| &self.positions[ply])
    }

    /// Every legal move: none once the game has ended.
    pub fn legal_moves(&self) -> Moves {
        match self.outcome() {
            Some(_) => Moves::default(),
            None => self.position().legal_moves(),
        }
    }

    /// Starts to build the next move step by step.
    pub fn turn(&self) -> Result<Turn, IllegalMove> {
        refuse_if_ended(self.outcome())?;
        Ok(Turn::new(*self.position()))
    }

    /// Plays a move. On an error the game is unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        refuse_if_ended(self.outcome())?;
        self.play_past_draw(mv)
    }

    /// As [`play`](Self::play), but goes on after a draw by repetition or by the clock, for
    /// records and GUIs in which nobody claimed it.
    pub fn play_past_draw(&mut self, mv: Move) -> Result<(), IllegalMove> {
        refuse_if_ended(self.final_outcome())?;
        self.positions.push(self.position().after(mv)?);
        self.moves.push(mv);
        if self.repetition_matters() && self.repeats().take(3).count() == 2 {
            self.returns.push(self.moves.len());
        }
        Ok(())
    }

    /// Takes back the last move, and with it any [declared](Reason::is_declared) end, and returns the move.
    pub fn undo(&mut self) -> Option<Move> {
        self.declared = None;
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.returns.pop_if(|ply| *ply > self.moves.len());
        Some(mv)
    }

    /// Ends the game as a loss for `loser`, whoever is to move.
    pub fn resign(&mut self, loser: Color) -> Result<(), IllegalMove> {
        self.declare(Outcome::win(!loser, Reason::Resignation))
    }

    /// Ends the game as a draw that both players accept.
    pub fn agree_draw(&mut self) -> Result<(), IllegalMove> {
        self.declare(Outcome::draw(Reason::Agreement))
    }

    /// Ends the game as a loss for `loser`, whose time has run out. The caller keeps the clock.
    pub fn lose_on_time(&mut self, loser: Color) -> Result<(), IllegalMove> {
        self.declare(Outcome::win(!loser, Reason::Time))
    }

    /// Takes back a [declared](Reason::is_declared) end but no move, and tells whether there was
    /// one.
    pub fn undo_ending(&mut self) -> bool {
        self.declared.take().is_some()
    }

    /// Takes back a resignation but no move, and tells whether there was one.
    pub fn undo_resignation(&mut self) -> bool {
        self.declared.take_if(|outcome| outcome.reason() == Reason::Resignation).is_some()
    }

    pub(crate) fn declare(&mut self, outcome: Outcome) -> Result<(), IllegalMove> {
        refuse_if_ended(self.outcome())?;
        self.declared = Some(outcome);
        Ok(())
    }

    /// An end that cannot be played past.
    fn final_outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.position().outcome())
    }
}

fn refuse_if_ended(outcome: Option<Outcome>) -> Result<(), IllegalMove> {
    outcome.map_or(Ok(()), |outcome| Err(IllegalMove::GameOver(outcome)))
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new(), returns: Vec::new(), declared: None }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_counts_once_as_seen_twice_until_undo_or_a_capture_takes_that_away() {
        let mut game =
            Game::from("WW.W..B./...B.B.W/B....... w 0 0 0 20".parse::<Position>().unwrap());
        let mut counts = Vec::new();
        for mv in ["b4-b6", "c5-d5", "b6-b4", "d5-c5"].repeat(2) {
            game.play(mv.parse().unwrap()).unwrap();
            counts.push(game.seen_twice().count());
        }
        assert_eq!(counts, [0, 0, 0, 1, 2, 3, 4, 4]);
        (0..4).for_each(|_| _ = game.undo());
        assert!(game.seen_twice().eq([game.position()]));
        game.play("g4-g7xc5".parse().unwrap()).unwrap();
        assert_eq!(game.seen_twice().count(), 0);
    }
}
