mod export;
mod import;
mod link;
mod saved;
mod undoable;
mod variations;

use morris_core::record::{GameResult, Record};
use morris_core::{Color, Game, Move, Outcome, Position, Setup, Turn};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::opponent::Opponent;
use crate::settings::{First, Settings};
pub use import::{Import, MAX_IMPORT_BYTES};
pub use link::{is_link, link_to};
pub(crate) use saved::SavedSession;
use undoable::UndoableGame;
pub(crate) use undoable::replay;
pub use variations::Variation;
use variations::{OpenVariation, OwnVariation};

/// A game against the computer, or between two people, with its variations.
///
/// Moves, undo and redo act on [`line`](Self::line): the open variation, or else the game.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaySession {
    /// Names the game in the tally.
    id: String,
    seed: u64,
    settings: Settings,
    /// What the player last chose for a new game. A loaded or set-up game leaves it alone.
    choices: Settings,
    main: UndoableGame,
    /// White's and Black's throw, where the die chose who begins.
    dice: Option<[u8; 2]>,
    /// Whether the tally still waits for this game's result.
    at_stake: bool,
    /// Whether a person has moved, even if that was taken back.
    begun: bool,
    /// Whether the computer has failed to move, and has not moved since.
    stalled: bool,
    /// The record that the game was loaded from, less the variations that were deleted.
    source: Option<Record>,
    variations: Vec<OwnVariation>,
    open: Option<OpenVariation>,
}

/// How a game ended for the person who played the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerResult {
    /// The person won.
    Win,
    /// Neither side won.
    Draw,
    /// The computer won.
    Loss,
}

impl PlaySession {
    /// A game from the empty board. `id` is a random number that names it in the tally, and
    /// `seed` decides the die and the computer's choices.
    pub fn new(settings: Settings, id: u64, seed: u64) -> Self {
        let dice = (settings.first == First::Die).then(|| throw_dice(seed));
        let black_begins = match dice {
            Some([white, black]) => black > white,
            None => settings.first == First::Black,
        };
        let beginner = if black_begins { Color::Black } else { Color::White };
        let start = Setup::new(settings.rules).with_side_to_move(beginner).build();
        let game = Game::from(start.expect("full hands on an empty board are a position"));
        Self {
            id: format!("{id:016x}"),
            seed,
            settings,
            choices: settings,
            main: game.into(),
            dice,
            at_stake: settings.opponent.is_some(),
            begun: false,
            stalled: false,
            source: None,
            variations: Vec::new(),
            open: None,
        }
    }

    /// A game from a set-up position, in which the person has the move. It is not for the tally.
    pub fn from_position(
        start: Position,
        opponent: Option<Opponent>,
        choices: Settings,
        id: u64,
        seed: u64,
    ) -> Self {
        let settings = Settings { opponent, ..choices };
        Self::from_game(start.into(), start.side_to_move(), settings, id, seed)
            .with_choices(choices)
    }

    fn from_game(game: Game, side: Color, settings: Settings, id: u64, seed: u64) -> Self {
        let side = if settings.opponent.is_some() { side } else { settings.side };
        let fresh = Self::new(Settings { side, ..settings }, id, seed);
        Self { main: game.into(), dice: None, at_stake: false, ..fresh }
    }

    /// Who plays this game. The rules in force are those of [`game`](Self::game).
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What the player last chose for a new game, and so gets for the next.
    pub fn choices(&self) -> &Settings {
        &self.choices
    }

    /// The game itself, whatever variation is open.
    pub fn game(&self) -> &Game {
        &self.main.game
    }

    /// What is on the board: the open variation from the game's start, or else the game.
    pub fn line(&self) -> &Game {
        &self.on_board().game
    }

    /// White's and Black's throw, where the die chose who begins.
    pub fn dice(&self) -> Option<[u8; 2]> {
        self.dice
    }

    /// The record that the game was loaded from, with its names and comments.
    pub fn source(&self) -> Option<&Record> {
        self.source.as_ref()
    }

    /// The result that the loaded record gives for a game that did not end on the board. It
    /// holds while the game is the record's.
    pub fn stated_result(&self) -> Option<GameResult> {
        let source = self.source.as_ref().filter(|_| self.game().outcome().is_none())?;
        let is_same = source.main_line().moves().eq(self.game().moves().iter().copied());
        let was_taken_back = || source.to_game().outcome().is_some();
        Some(source.result())
            .filter(|&result| result != GameResult::Unknown && is_same && !was_taken_back())
    }

    /// Whether the computer plays this side on the board.
    pub fn is_computer(&self, color: Color) -> bool {
        self.computer_side() == Some(color)
    }

    /// Whether the board waits for the computer.
    pub fn computer_to_move(&self) -> bool {
        self.line().outcome().is_none() && self.is_computer(self.line().position().side_to_move())
    }

    /// Who the computer is on the board. In a variation it plays its best.
    pub fn opponent(&self) -> Option<Opponent> {
        match &self.open {
            Some(open) => open.computer_replies.then_some(Opponent::HARD),
            None => self.settings.opponent,
        }
    }

    /// Whether a person has moved and the game is not over.
    pub fn is_under_way(&self) -> bool {
        let has_moves = self.main.last_own_move(self.computer_in_game()).is_some();
        self.game().outcome().is_none() && (has_moves || self.begun && self.at_stake)
    }

    /// Whether leaving the game now counts as a loss.
    pub fn leaving_loses(&self) -> bool {
        self.at_stake && self.is_under_way() && !self.stalled
    }

    /// Whether nothing has been done in the game, so that nothing is lost with it.
    pub fn is_blank(&self) -> bool {
        let start = self.game().start();
        let is_set_up = [Color::White, Color::Black]
            .iter()
            .any(|&color| start.in_hand(color) != start.rules().men());
        let is_played = self.begun || self.is_under_way() || self.game().outcome().is_some();
        !is_set_up && !is_played && self.source.is_none() && self.variations.is_empty()
    }

    /// The side whose mistakes are the player's own. In a loaded game it may be either.
    pub fn own_side(&self) -> Option<Color> {
        self.computer_side().filter(|_| self.source.is_none()).map(|computer| !computer)
    }

    /// The opponent to try next, after a win against a step of the ladder.
    pub fn next_step(&self) -> Option<Opponent> {
        let has_won = self.player_result() == Some(PlayerResult::Win) && self.source.is_none();
        self.settings.opponent.filter(|_| has_won)?.next_step()
    }

    /// The turn of the person to move.
    pub fn turn(&self) -> Result<Turn> {
        if self.computer_to_move() {
            return Err(Error::ComputersTurn);
        }
        Ok(self.line().turn()?)
    }

    /// Plays a person's move. If it has yet to name a man to take, nothing is played and the
    /// half-made turn comes back.
    pub fn step(&mut self, mv: Move) -> Result<Option<Turn>> {
        let turn = advance(self.turn()?, mv)?;
        match turn.finished() {
            Some(mv) => self.play(mv).map(|()| None),
            None => Ok(Some(turn)),
        }
    }

    /// Plays a whole move for whichever side is to move.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        if self.open.is_some() {
            return self.change_variation(|line| line.play(mv));
        }
        let by_person = !self.computer_to_move();
        self.change_game(|main| main.play(mv))?;
        self.begun |= by_person;
        self.stalled &= by_person;
        Ok(())
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        self.open.is_none() && self.declared_outcome().is_some() || self.undo_target().is_some()
    }

    /// Takes back a resignation or an agreed draw, or else a person's last move and any reply to it.
    pub fn undo(&mut self) -> Result<()> {
        if self.open.is_none() && self.main.game.undo_ending() {
            return Ok(());
        }
        let plies = self.undo_target().ok_or(Error::NothingToUndo)?;
        // A variation that was kept stays whole in the list.
        self.open.as_mut().map_or(&mut self.main, |open| &mut open.line).undo_to(plies);
        Ok(())
    }

    /// Whether [`redo`](Self::redo) has anything to play.
    pub fn can_redo(&self) -> bool {
        !self.on_board().undone.is_empty()
    }

    /// Plays again what the last undo took back.
    pub fn redo(&mut self) -> Result<()> {
        let computer = self.computer_side();
        match self.open {
            Some(_) => self.change_variation(|line| line.redo(computer)),
            None => self.main.redo(computer),
        }
    }

    /// Resigns for the person who plays the computer or, between two people, for the one to move.
    pub fn resign(&mut self) -> Result<()> {
        if self.open.is_some() {
            return Err(Error::InVariation);
        }
        let mover = self.game().position().side_to_move();
        let loser = if self.is_computer(mover) { !mover } else { mover };
        self.change_game(|main| main.declare(|game| Ok(game.resign(loser)?)))
    }

    /// Ends a game between two people as a draw.
    pub fn agree_draw(&mut self) -> Result<()> {
        if self.open.is_some() {
            return Err(Error::InVariation);
        }
        if self.settings.opponent.is_some() {
            return Err(Error::ComputerPlaysOn);
        }
        self.change_game(|main| main.declare(|game| Ok(game.agree_draw()?)))
    }

    /// The result that a review of the board has to explain. A variation has none.
    pub fn result_to_explain(&self) -> GameResult {
        if self.open.is_none() { self.result() } else { GameResult::Unknown }
    }

    /// The game's result, on the board or as its record states it.
    pub fn result(&self) -> GameResult {
        self.stated_result().unwrap_or(self.game().result())
    }

    /// How the game ended for the person on the chosen side.
    pub fn player_result(&self) -> Option<PlayerResult> {
        Some(match self.game().outcome()?.winner() {
            Some(winner) if winner == self.settings.side => PlayerResult::Win,
            Some(_) => PlayerResult::Loss,
            None => PlayerResult::Draw,
        })
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// The opponent whose row of the tally still waits for this game.
    pub(crate) fn stake(&self) -> Option<Opponent> {
        self.settings.opponent.filter(|_| self.at_stake)
    }

    pub(crate) fn mark_counted(&mut self) {
        self.at_stake = false;
    }

    /// Notes that the host cannot get the computer's move. Until it can, leaving is no loss.
    pub(crate) fn mark_stalled(&mut self) {
        self.stalled |= self.open.is_none() && self.computer_to_move();
    }

    /// The same game, for a player who has since made other choices for new games.
    pub(crate) fn with_choices(self, choices: Settings) -> Self {
        Self { choices, ..self }
    }

    fn on_board(&self) -> &UndoableGame {
        self.open.as_ref().map_or(&self.main, |open| &open.line)
    }

    fn computer_in_game(&self) -> Option<Color> {
        self.settings.opponent.map(|_| !self.settings.side)
    }

    fn computer_side(&self) -> Option<Color> {
        match &self.open {
            Some(open) => open.computer_replies.then_some(!open.side),
            None => self.computer_in_game(),
        }
    }

    /// Undo never goes back before the start of a variation.
    fn undo_target(&self) -> Option<usize> {
        let floor = self.open.as_ref().map_or(0, |open| open.start_ply);
        self.on_board().last_own_move(self.computer_side()).filter(|&plies| plies >= floor)
    }

    /// An end that the moves do not give.
    fn declared_outcome(&self) -> Option<Outcome> {
        self.game().outcome().filter(|outcome| outcome.reason().is_declared())
    }
}

/// Makes the steps of a move that may still lack its captures.
pub(crate) fn advance(mut turn: Turn, mv: Move) -> Result<Turn> {
    if let Some(origin) = mv.origin() {
        turn.lift(origin)?;
    }
    turn.drop_on(mv.destination())?;
    mv.captures_in_order().try_for_each(|victim| turn.take(victim))?;
    Ok(turn)
}

/// Each side throws, and throws again after a tie.
fn throw_dice(seed: u64) -> [u8; 2] {
    let mut die = fastrand::Rng::with_seed(seed);
    loop {
        let throws = [die.u8(1..=6), die.u8(1..=6)];
        if throws[0] != throws[1] {
            return throws;
        }
    }
}
