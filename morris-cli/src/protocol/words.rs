//! The words of a command line.

/// How `uci` spells the default of a text option.
pub const EMPTY: &str = "<empty>";

/// A part of a command, or why it was refused.
pub type Parsed<T> = Result<T, String>;

/// A user's token in quotes, cut short and with control characters escaped.
pub fn quote(token: &str) -> String {
    const LONGEST: usize = 40;
    match token.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &token[..end]),
        None => format!("{token:?}"),
    }
}

/// The first word, and the rest without the white space around it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The text before and after the first `keyword` that stands as a word of its own.
pub fn split_at_word<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    let is_gap = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    text.match_indices(keyword)
        .map(|(start, _)| (&text[..start], &text[start + keyword.len()..]))
        .find(|(before, after)| is_gap(before.chars().next_back()) && is_gap(after.chars().next()))
        .map(|(before, after)| (before.trim(), after.trim()))
}
