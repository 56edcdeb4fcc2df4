//! Between a record and a game, and playing on in a record.

use super::{EditError, GameResult, Line, Ply, Record, tags};
use crate::{Game, Move, Outcome, Reason};

impl Record {
    /// The game of the main line. It ends by resignation, by agreement or on time if the result and
    /// the tag `Termination` say so.
    pub fn to_game(&self) -> Game {
        let mut game = self.board_game();
        if let Some(outcome) = self.declared_outcome() {
            // A game that ended on the board keeps that end.
            game.declare(outcome).ok();
        }
        game
    }

    /// Adds a move to the main line, and keeps all tags and notes.
    ///
    /// Only an end on the board forbids it. Any other result is withdrawn, and the result and the
    /// tag `Termination` then follow the board.
    ///
    /// ```
    /// use morris_core::record::Record;
    ///
    /// let mut record: Record = "[White \"Light\"] 1. d6 {usual} *".parse()?;
    /// record.play("f4".parse()?)?;
    /// assert_eq!(record.tag("White"), Some("Light"));
    /// assert!(record.to_string().contains("1. d6 {usual} 1... f4 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), EditError> {
        let mut game = self.board_game();
        game.play_past_draw(mv).map_err(|rule| EditError::IllegalMove(mv, rule))?;
        self.set_game(&game)
    }

    /// Takes back the last move of the main line, with its notes and variations, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mut game = self.board_game();
        let mv = game.undo()?;
        self.set_game(&game).ok().map(|()| mv)
    }

    /// Makes `game` the main line, after it was played on, taken back or ended.
    ///
    /// The tags stay, and so do the notes of the moves that both share. Where another move was
    /// played, the old ones become a variation. Moves that were only taken back are dropped. The
    /// result and the tag `Termination` follow the game, unless nothing has changed.
    pub fn set_game(&mut self, game: &Game) -> Result<(), EditError> {
        if *game.start() != self.start {
            return Err(EditError::OtherStart);
        }
        if *game == self.to_game() {
            return Ok(());
        }
        let pairs = self.main_line.moves().zip(game.moves());
        let shared = pairs.take_while(|(old, new)| old == *new).count();
        let mut old = self.main_line.plies.split_off(shared);
        self.main_line.plies.extend(game.moves()[shared..].iter().copied().map(Ply::new));
        if let (Some(replaced), Some(new)) = (old.first_mut(), self.main_line.plies.get_mut(shared))
        {
            new.variations = std::mem::take(&mut replaced.variations);
            new.variations.insert(0, Line { introduction: Vec::new(), plies: old });
        }
        self.remove_tag(tags::PLY_COUNT);
        self.take_end_from(game);
        Ok(())
    }

    fn declared_outcome(&self) -> Option<Outcome> {
        let reason = match self.tag(tags::TERMINATION)?.trim().to_ascii_lowercase().as_str() {
            // The words of PGN, and of match files.
            "time forfeit" | "time-forfeit" => Reason::Time,
            name => name.parse().ok().filter(|reason: &Reason| reason.is_declared())?,
        };
        match self.result {
            GameResult::Win(winner) => Outcome::new(Some(winner), reason),
            GameResult::Draw => Outcome::new(None, reason),
            GameResult::Unknown => None,
        }
    }

    /// The game of the main line, with no end but what the moves give.
    fn board_game(&self) -> Game {
        let mut game = Game::from(self.start);
        for mv in self.main_line.moves() {
            game.play_past_draw(mv).expect("a record holds only legal moves");
        }
        game
    }

    fn take_end_from(&mut self, game: &Game) {
        let outcome = game.outcome();
        self.result = game.result();
        self.remove_tag(tags::TERMINATION);
        self.tags.extend(outcome.map(|end| (tags::TERMINATION.into(), end.reason().to_string())));
    }
}

impl From<&Game> for Record {
    /// A finished game gets its result, and the [`Reason`] as the tag `Termination`.
    fn from(game: &Game) -> Self {
        let (start, main_line) = (*game.start(), Line::from_moves(game.moves()));
        let mut record = Self { tags: Vec::new(), start, main_line, result: GameResult::Unknown };
        record.take_end_from(game);
        record
    }
}
