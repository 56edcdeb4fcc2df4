//! A record as PGN.

use std::fmt;

use super::line::SUFFIXES;
use super::{Line, Ply, Record, tags};
use crate::{Color, Position};

const WIDTH: usize = 80;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roster = self.tags().take_while(|(name, _)| tags::is_among(name, &tags::ROSTER));
        let roster = roster.count();
        self.tags().take(roster).try_for_each(|(name, value)| write_tag(f, name, value))?;
        write_tag(f, tags::RESULT, &self.result.to_string())?;
        write_rules_and_start(f, &self.start)?;
        self.tags().skip(roster).try_for_each(|(name, value)| write_tag(f, name, value))?;

        let mut text = Movetext::default();
        text.line(&self.main_line, self.start);
        text.word(&self.result.to_string());
        write!(f, "\n{}\n\n", text.text)
    }
}

fn write_rules_and_start(f: &mut fmt::Formatter<'_>, start: &Position) -> fmt::Result {
    let rules = start.rules();
    write_tag(f, tags::FORMAT, &tags::FORMAT_VERSION.to_string())?;
    write_tag(f, tags::VARIANT, tags::variant_name(rules.variant()))?;
    if let Some((_, house_rules)) = rules.to_string().split_once(' ') {
        write_tag(f, tags::HOUSE_RULES, house_rules)?;
    }
    if *start != Position::new(rules) {
        write_tag(f, tags::SET_UP, "1")?;
        write_tag(f, tags::FEN, &start.to_string())?;
    }
    Ok(())
}

fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Moves and notes, wrapped between words.
#[derive(Default)]
struct Movetext {
    text: String,
    column: usize,
    /// A variation has opened, and its bracket waits for the first word.
    opening: bool,
}

impl Movetext {
    fn line(&mut self, line: &Line, mut position: Position) {
        line.introduction.iter().for_each(|comment| self.comment(comment));
        let mut interrupted = true;
        for ply in &line.plies {
            let number = match position.side_to_move() {
                Color::White => format!("{}. ", position.move_number()),
                Color::Black if interrupted => format!("{}... ", position.move_number()),
                Color::Black => String::new(),
            };
            self.ply(&number, ply, position);
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            position = position.after_unchecked(ply.played);
        }
    }

    fn ply(&mut self, number: &str, ply: &Ply, before: Position) {
        let (suffix, nags) = match ply.nags[..] {
            [first @ 1..=6, ref others @ ..] => (SUFFIXES[usize::from(first) - 1], others),
            ref all => ("", all),
        };
        self.word(&format!("{number}{}{suffix}", ply.played));
        nags.iter().for_each(|nag| self.word(&format!("${nag}")));
        ply.comments.iter().for_each(|comment| self.comment(comment));
        for variation in &ply.variations {
            self.opening = true;
            self.line(variation, before);
            self.text.push(')');
            self.column += 1;
        }
    }

    fn comment(&mut self, comment: &str) {
        if comment.contains('}') {
            // Braces have no escape, but a comment to the end of the line can hold anything.
            let space = if self.opening { " " } else { "" };
            self.word(&format!("{space}; {comment}"));
            self.break_line();
        } else {
            // A command such as `[%eval +0.35]` stays on one line, where other programs look for it.
            let braced = format!("{{{comment}}}");
            let mut words = braced.split(' ').peekable();
            while let Some(word) = words.next() {
                let is_command = word.trim_start_matches('{').starts_with("[%");
                match words.next_if(|value| is_command && value.contains(']')) {
                    Some(value) => self.word(&format!("{word} {value}")),
                    None => self.word(word),
                }
            }
        }
    }

    fn word(&mut self, word: &str) {
        let bracket = if std::mem::take(&mut self.opening) { "(" } else { "" };
        let width = bracket.len() + word.chars().count();
        // At the start of a line, part of a comment could pass for a tag.
        let may_break = !word.starts_with(['[', '［']);
        if self.column > 0 && self.column + 1 + width >= WIDTH && may_break {
            self.break_line();
        }
        let space = if self.column > 0 { " " } else { "" };
        self.text.extend([space, bracket, word]);
        self.column += space.len() + width;
    }

    fn break_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
