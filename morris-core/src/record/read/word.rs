//! What one word stands for, however it is spelled.

use super::token::{Number, TokenKind};
use crate::record::line::SUFFIXES;
use crate::record::{GameResult, is_blank};
use crate::{Move, Point};

/// PlayOK's points 1 to 24, which run row by row from the top.
const NUMBERED_POINTS: [u32; 24] =
    [0, 1, 2, 8, 9, 10, 16, 17, 18, 7, 15, 23, 19, 11, 3, 22, 21, 20, 14, 13, 12, 6, 5, 4];

/// From an ASCII character to its full-width form.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
/// The letters that notations put before a point: a chess piece, a side or a capture.
const PREFIXES: &str = "kqrbnpwx";
/// As in `Nbxd7`.
const LONGEST_PREFIX: usize = 3;

/// The plain form of a character that word processors and Asian keyboards replace.
pub(super) fn fold(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - FULL_WIDTH_OFFSET) as u8).to_ascii_lowercase(),
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '→' | '⇒' | '⟶' | '➔' | '➜' | '➡' => '>',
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
    if plain.contains('…') { plain.replace('…', "...") } else { plain }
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
    // Sanmill puts a glyph between a move and its capture.
    let ends_glyph =
        |letter: char| "!?".contains(letter) || text.starts_with('$') && letter.is_ascii_digit();
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let mut ends =
        pairs.filter(|&(last, (_, next))| ends(next) || ends_glyph(last) && fold(next) == 'x');
    ends.next().map_or(text.len(), |(_, (end, _))| end)
}

/// The tokens of a word: three for `1.d6!`, and none for mere punctuation.
pub(super) fn classify(word: &str, numeric: bool) -> Vec<TokenKind> {
    let mut word = folded(word);
    if let Some(result) = GameResult::parse(word.trim_end_matches('.')) {
        return vec![TokenKind::Result(result)];
    }
    if let Some(nag) = word.strip_prefix('$').and_then(|digits| digits.parse().ok()) {
        return vec![TokenKind::Nag(nag)];
    }
    match word.as_str() {
        "-" => return vec![TokenKind::LooseDash],
        // These begin a remark, or stand for a turn that was passed.
        "#" | "--" => return vec![TokenKind::Word],
        _ if word.contains('>') => {
            word =
                ["-->", "->", "=>", ">"].iter().fold(word, |word, arrow| word.replace(arrow, "-"));
        }
        _ => {}
    }
    let (number, rest) = split_number(&word, numeric);
    let body = rest.trim_end_matches(['!', '?', '+', '#', '.', ':']);
    let mut kinds: Vec<TokenKind> = number.map(TokenKind::Number).into_iter().collect();
    if !push_move(body, numeric, &mut kinds) {
        if resembles_move(body, numeric) {
            kinds.push(TokenKind::Garbled);
        } else if !body.chars().all(|letter| "-=+_>*.".contains(letter)) {
            return vec![TokenKind::Word];
        }
    }
    let marks: String = rest[body.len()..].matches(['!', '?']).take(2).collect();
    let nag = SUFFIXES.iter().position(|suffix| *suffix == marks);
    kinds.extend(nag.map(|index| TokenKind::Nag(index as u8 + 1)));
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
fn push_move(body: &str, numeric: bool, kinds: &mut Vec<TokenKind>) -> bool {
    let joint = |letter| if letter == Some('x') { TokenKind::Cross } else { TokenKind::Dash };
    let after = body.strip_prefix(['-', 'x']);
    let before = after.unwrap_or(body).strip_suffix(['-', 'x']);
    let core = before.or(after).unwrap_or(body);
    let parsed = match core {
        "" => None,
        _ => {
            let lettered = parse_move(core, |name| name.parse().ok()).map(TokenKind::Move);
            let numbered = || parse_move(core, numbered_point).map(TokenKind::NumericMove);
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
    let body = body.trim_start_matches(['-', 'x']);
    let mut letters = body.chars();
    match (letters.next(), letters.next(), letters.next()) {
        (Some(file), Some('0'..='9'), _) if file.is_lowercase() || file.is_uppercase() => true,
        (Some('1'..='8'), Some('a'..='h'), None) => true,
        (Some('0'..='9'), ..) if numeric => true,
        _ => coordinates(body).next().is_some(),
    }
}

/// The pairs of a file and a rank in folded text, but for those that end a word, as in `round3`.
pub(super) fn coordinates(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let is_coordinate = move |&start: &usize| {
        let prefix = text[..start].chars().rev().take_while(|letter| letter.is_alphabetic());
        prefix.clone().nth(LONGEST_PREFIX).is_none()
            && prefix.take(1).all(|letter| PREFIXES.contains(letter))
            && !bytes.get(start + 2).is_some_and(u8::is_ascii_digit)
    };
    let pairs =
        bytes.windows(2).enumerate().filter(|(_, pair)| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    pairs.map(|(start, _)| start).filter(is_coordinate).map(|start| &text[start..start + 2])
}

/// The tokens of text that has no brackets and no tags.
pub(super) fn classify_all(text: &str, numeric: bool) -> impl Iterator<Item = TokenKind> {
    let words = text.split(|letter| is_separator(letter) || fold(letter) == ';');
    words.filter(|word| !word.is_empty()).flat_map(move |word| classify(word, numeric))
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
