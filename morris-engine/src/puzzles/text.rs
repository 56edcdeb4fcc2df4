//! A puzzle as one line of text. `docs/maintainers/formats.md` describes the form.

use std::fmt;
use std::str::FromStr;

use morris_core::{Move, Position};

use super::answers::{Accepted, Answers, Refuted};
use super::puzzle::Puzzle;
use crate::Value;

const VERSION: &str = "1";
const FIELD_SEPARATOR: char = '|';
/// The signs of a try that wins too slowly, draws, or loses.
const SIGNS: [(char, Value); 3] = [('~', Value::Win), ('=', Value::Draw), ('!', Value::Loss)];
/// Stands for every legal move that is not named.
const ALL_OTHERS: &str = "*";
const MOST_NESTED: usize = 32;

/// Text that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the puzzle: {0}")]
pub struct ParsePuzzleError(String);

fn error(cause: impl fmt::Display) -> ParsePuzzleError {
    ParsePuzzleError(cause.to_string())
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let themes: Vec<String> = self.themes.iter().map(ToString::to_string).collect();
        let fields = [
            VERSION.to_owned(),
            self.position.rules().to_string(),
            self.position.to_string(),
            self.goal.to_string(),
            if self.is_proven { "proven" } else { "estimated" }.to_owned(),
            self.grade.map(|grade| grade.to_string()).unwrap_or_default(),
            themes.join(","),
            write_answers(&self.answers),
        ];
        f.write_str(&fields.join(&FIELD_SEPARATOR.to_string()))
    }
}

fn write_answers(answers: &Answers) -> String {
    let accepted = answers.accepted.iter().map(|Accepted { mv, sequel }| match sequel {
        Some((reply, later)) => format!("+{mv}:{reply} ( {} )", write_answers(later)),
        None => format!("+{mv}"),
    });
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for Refuted { mv, result, reply } in &answers.refuted {
        let sign = SIGNS.iter().filter(|(_, value)| value == result).map(|&(sign, _)| sign);
        let answer: String = sign.map(String::from).chain(reply.map(|mv| mv.to_string())).collect();
        match groups.iter_mut().find(|(known, _)| *known == answer) {
            Some((_, tries)) => tries.push(mv.to_string()),
            None => groups.push((answer, vec![mv.to_string()])),
        }
    }
    groups.sort_by_key(|(_, tries)| tries.len());
    if let Some((_, tries)) = groups.last_mut() {
        *tries = vec![ALL_OTHERS.into()];
    }
    let refuted = groups.iter().map(|(answer, tries)| format!("{answer}:{}", tries.join(",")));
    accepted.chain(refuted).collect::<Vec<_>>().join(" ")
}

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fields: Vec<&str> = text.trim().split(FIELD_SEPARATOR).collect();
        let [VERSION, rules, position, goal, proof, grade, themes, answers] = fields[..] else {
            return Err(error("it is not the eight fields of version 1"));
        };
        let position = Position::parse(position, rules.parse().map_err(error)?).map_err(error)?;
        let goal = match goal.parse().map_err(error)? {
            goal @ (Value::Win | Value::Draw) => goal,
            _ => return Err(error("its goal is neither `win` nor `draw`")),
        };
        let is_proven = match proof {
            "proven" => true,
            "estimated" => false,
            _ => return Err(error("it is neither `proven` nor `estimated`")),
        };
        let grade = (!grade.is_empty()).then(|| grade.parse()).transpose().map_err(error)?;
        let themes = themes.split_terminator(',').map(str::parse).collect::<Result<_, _>>();
        let answers = read_answers(&mut answers.split_whitespace(), &position, 0)?;
        Ok(Self { position, goal, is_proven, grade, themes: themes.map_err(error)?, answers })
    }
}

/// Reads up to the closing bracket or, at `depth` 0, to the end.
fn read_answers<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    position: &Position,
    depth: usize,
) -> Result<Answers, ParsePuzzleError> {
    if depth > MOST_NESTED {
        return Err(error(format_args!("its solution is over {MOST_NESTED} moves long")));
    }
    let legal = position.legal_moves();
    let mut unanswered = legal.to_vec();
    let mut answers = Answers::default();
    loop {
        let word = match (words.next(), depth) {
            (None, 0) | (Some(")"), 1..) => break,
            (None | Some(")"), _) => return Err(error("its brackets do not match")),
            (Some(word), _) => word,
        };
        let (head, tail) = word.split_once(':').unwrap_or((word, ""));
        if let Some(mv) = head.strip_prefix('+') {
            let mv = take_move(&mut unanswered, mv)?;
            let sequel = match read_reply(position, mv, tail)? {
                None => None,
                Some(reply) if words.next() == Some("(") => {
                    let later = position.after_unchecked(mv).after_unchecked(reply);
                    Some((reply, read_answers(words, &later, depth + 1)?))
                }
                Some(reply) => return Err(error(format_args!("nothing follows {reply}"))),
            };
            answers.accepted.push(Accepted { mv, sequel });
            continue;
        }
        let signed =
            SIGNS.iter().find_map(|&(sign, result)| Some((head.strip_prefix(sign)?, result)));
        let (reply, result) = signed.ok_or_else(|| error("an answer lacks its sign"))?;
        let tries = if tail == ALL_OTHERS {
            std::mem::take(&mut unanswered)
        } else {
            tail.split(',').map(|mv| take_move(&mut unanswered, mv)).collect::<Result<_, _>>()?
        };
        for mv in tries {
            answers.refuted.push(Refuted { mv, result, reply: read_reply(position, mv, reply)? });
        }
    }
    answers.refuted.sort_by_key(|refuted| legal.iter().position(|&mv| mv == refuted.mv));
    match unanswered.first() {
        Some(mv) => Err(error(format_args!("it has no answer to {mv}"))),
        None if answers.accepted.is_empty() => Err(error("no move is right")),
        None => Ok(answers),
    }
}

fn take_move(unanswered: &mut Vec<Move>, text: &str) -> Result<Move, ParsePuzzleError> {
    let mv: Move = text.parse().map_err(error)?;
    let index = unanswered.iter().position(|&legal| legal == mv);
    let index = index.ok_or_else(|| error(format_args!("{mv} is illegal, or answered twice")))?;
    Ok(unanswered.remove(index))
}

fn read_reply(position: &Position, mv: Move, text: &str) -> Result<Option<Move>, ParsePuzzleError> {
    if text.is_empty() {
        return Ok(None);
    }
    let reply = text.parse().map_err(error)?;
    let next = position.after_unchecked(mv).after(reply);
    next.map(|_| Some(reply)).map_err(|rule| error(format_args!("{reply} is illegal: {rule}")))
}

#[cfg(feature = "serde")]
morris_core::serde_as_text!(Puzzle);
