//! Where one game ends and the next begins, when no result says so.

use super::draft::GameDraft;
use super::lexer::TokenRow;
use super::token::{Token, TokenKind};
use crate::Position;
use crate::record::tags;

/// A line with fewer legal moves from the start may well be a mistake in the game before it.
const CONVINCING_PLIES: usize = 6;

impl GameDraft {
    /// Whether the row's next token belongs to another game.
    pub(super) fn ends_before(&self, row: &TokenRow, game_per_line: &mut bool) -> bool {
        let rest = row.rest();
        match &rest[0].kind {
            TokenKind::Tag(tag) => {
                let starts_anew = row.follows_blank_line && row.read == 0
                    || tags::is_among(&tag.name, &["Event", tags::FEN]);
                self.start.is_some() || starts_anew && self.header.has(&tag.name)
            }
            TokenKind::Number(number) if number.value == 1 && !number.is_for_black() => {
                let is_followed = rest.get(1).is_some_and(Token::is_move);
                self.moves_read >= 2
                    && is_followed
                    && (self.failure.is_some() || !self.fits(*number))
            }
            TokenKind::Move(_) if row.read == 0 && self.is_bare_list() => {
                let starts_anew = (self.rows_of_moves == 1 || row.follows_blank_line)
                    && self.is_past_placing()
                    && self.start.is_some_and(|start| is_a_game(rest, start));
                *game_per_line |= starts_anew && self.rows_of_moves == 1;
                starts_anew || *game_per_line
            }
            _ => false,
        }
    }

    fn is_bare_list(&self) -> bool {
        self.moves_read > 0 && self.header.is_empty() && !self.is_numbered
    }

    fn is_past_placing(&self) -> bool {
        let position = self.moves.position();
        match self.failure {
            Some(_) => self.moves_read >= 2 * position.rules().men() as usize,
            None => position.in_hand(position.side_to_move()) == 0 || position.outcome().is_some(),
        }
    }
}

fn is_a_game(tokens: &[Token], start: Position) -> bool {
    let opening = tokens.iter().take(CONVINCING_PLIES).try_fold(start, |position, token| {
        if let TokenKind::Move(mv) = token.kind { position.after(mv).ok() } else { None }
    });
    tokens.len() >= CONVINCING_PLIES && opening.is_some()
}
