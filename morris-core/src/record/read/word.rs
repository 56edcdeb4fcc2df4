//! What one word stands for, however it is spelled.

use super::token::{Kind, Number};
use crate::record::line::SUFFIXES;
use crate::record::{GameResult, is_blank};
use crate::{Move, Point};

/// PlayOK's points 1 to 24, which run row by row from the top.
const NUMBERED_POINTS: [u32; 24] =
    [0, 1, 2, 8, 9, 10, 16, 17, 18, 7, 15, 23, 19, 11, 3, 22, 21, 20, 14, 13, 12, 6, 5, 4];

/// The plain form of a character that word processors and Asian keyboards replace.
pub(super) fn fold(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xFEE0) as u8).to_ascii_lowercase(),
        '\u{2010}'..='\u{2015}' | '−' | '→' => '-',
        '×' | '✕' | '✖' => 'x',
        '“' | '”' | '„' => '"',
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        _ => letter.to_ascii_lowercase(),
    }
}

pub(super) fn folded(text: &str) -> String {
    let plain: String = text.chars().map(fold).collect();
    if plain.contains(['…', '>']) {
        plain.replace('…', "...").replace("->", "-")
    } else {
        plain
    }
}

/// Whether people put this character between moves.
pub(super) fn is_separator(letter: char) -> bool {
    is_blank(letter) || matches!(fold(letter), ',' | '/' | '|' | '"' | '`' | '•')
}

/// The length in bytes of the word that `text` starts with.
pub(super) fn length(text: &str) -> usize {
    // The slashes of a draw part nothing.
    if let Some(rest) = text.strip_prefix("1/2") {
        let half = rest.strip_prefix(|letter| fold(letter) == '-').filter(|r| r.starts_with("1/2"));
        return text.len() - half.map_or(rest.len(), |half| half.len() - 3);
    }
    let ends = |letter| is_separator(letter) || "(){[;$".contains(fold(letter));
    text.char_indices().skip(1).find(|&(_, letter)| ends(letter)).map_or(text.len(), |(end, _)| end)
}

/// The tokens of a word: three for `1.d6!`, and none for mere punctuation.
pub(super) fn classify(word: &str, numeric: bool) -> Vec<Kind> {
    let word = folded(word);
    if let Some(result) = GameResult::parse(word.trim_end_matches('.')) {
        return vec![Kind::Result(result)];
    }
    if let Some(nag) = word.strip_prefix('$').and_then(|digits| digits.parse().ok()) {
        return vec![Kind::Nag(nag)];
    }
    let (number, rest) = split_number(&word, numeric);
    let body = rest.trim_end_matches(['!', '?', '+', '#', '.', ':']);
    let mut kinds: Vec<Kind> = number.map(Kind::Number).into_iter().collect();
    if !push_move(body, numeric, &mut kinds) {
        if resembles_move(body, numeric) {
            kinds.push(Kind::Garbled);
        } else if !body.chars().all(|letter| "-=+_>*.".contains(letter)) {
            return vec![Kind::Word];
        }
    }
    let marks: String = rest[body.len()..].matches(['!', '?']).take(2).collect();
    let nag = SUFFIXES.iter().position(|suffix| *suffix == marks);
    kinds.extend(nag.map(|index| Kind::Nag(index as u8 + 1)));
    kinds
}

fn split_number(word: &str, numeric: bool) -> (Option<Number>, &str) {
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after_digits.trim_start_matches('.');
    let dots = after_digits.len() - rest.len();
    match word[..word.len() - after_digits.len()].parse() {
        Ok(value) if dots > 0 => (Some(Number { value, dots }), rest),
        Ok(value) if rest == ":" => (Some(Number { value, dots: 1 }), ""),
        Ok(value) if rest.is_empty() && !numeric => (Some(Number { value, dots }), rest),
        _ => (None, word.trim_start_matches('.')),
    }
}

/// Pushes a move with any loose dash or cross around it, or tells that `body` is none.
fn push_move(body: &str, numeric: bool, kinds: &mut Vec<Kind>) -> bool {
    let joint = |letter| if letter == Some('x') { Kind::Cross } else { Kind::Dash };
    let after = body.strip_prefix(['-', 'x']);
    let before = after.unwrap_or(body).strip_suffix(['-', 'x']);
    let core = before.or(after).unwrap_or(body);
    let parsed = match core {
        "" => None,
        _ => {
            let lettered = parse_move(core, |name| name.parse().ok()).map(Kind::Move);
            let numbered = || parse_move(core, numbered_point).map(Kind::NumericMove);
            let Some(kind) = lettered.or_else(|| numeric.then(numbered)?) else { return false };
            Some(kind)
        }
    };
    kinds.extend(after.map(|_| joint(body.chars().next())));
    kinds.extend(parsed);
    kinds.extend(before.map(|_| joint(body.chars().last())));
    true
}

fn parse_move(text: &str, point: impl Fn(&str) -> Option<Point>) -> Option<Move> {
    let mut parts = text.split('x');
    let path = parts.next()?;
    let undashed = || path.split_at_checked(2).filter(|_| path.starts_with(char::is_alphabetic));
    let mv = match path.split_once('-').or_else(|| undashed().filter(|_| path.len() == 4)) {
        Some((from, to)) => Move::shift(point(from)?, point(to)?),
        None => Move::place(point(path)?),
    };
    match (parts.next(), parts.next(), parts.next()) {
        (None, ..) => Some(mv),
        (Some(only), None, _) => Some(mv.taking(point(only)?)),
        (Some(first), Some(second), None) => Some(mv.taking_both(point(first)?, point(second)?)),
        _ => None,
    }
}

fn numbered_point(digits: &str) -> Option<Point> {
    let number: usize = digits.parse().ok()?;
    NUMBERED_POINTS.get(number.checked_sub(1)?).copied().map(Point::from_index)
}

/// A slip of the finger must stop the game, where a word would only become a comment.
fn resembles_move(body: &str, numeric: bool) -> bool {
    match body.trim_start_matches(['-', 'x']).as_bytes() {
        [file, rank, ..] if file.is_ascii_alphabetic() && rank.is_ascii_digit() => true,
        [b'1'..=b'8', b'a'..=b'h'] => true,
        [digit, ..] => numeric && digit.is_ascii_digit(),
        [] => false,
    }
}

/// Whether a line is the start of a game in numbered points, such as `1. 5 13 2. 20`.
pub(super) fn starts_numeric_game(line: &str) -> bool {
    line.strip_prefix("1.").is_some_and(|rest| {
        rest.split_whitespace().take(2).filter_map(numbered_point).count() == 2
            && rest
                .chars()
                .map(fold)
                .all(|c| c.is_ascii_digit() || is_blank(c) || ".-x/*".contains(c))
    })
}
