//! The arguments of `go`, read by the engine and written by the match runner.

use std::iter;
use std::str::FromStr;
use std::time::Duration;

use morris_core::{Color, Move, Position};
use morris_engine::internal::seeking_mate;
use morris_engine::{Clock, Limits};

use super::dialect::Dialect;
use super::words::{Parsed, quote};

/// Plies that `go mate` searches beyond the win's length, since late moves are reduced.
const MATE_MARGIN: u32 = 6;

/// Times are in milliseconds, and pairs are indexed by colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// A forced win to look for, counted as the dialect counts `mate`.
    pub mate: Option<u64>,
    pub move_time: Option<u64>,
    pub time: [Option<u64>; 2],
    pub increment: [Option<u64>; 2],
    pub moves_to_go: Option<u64>,
    pub infinite: bool,
    pub ponder: bool,
    pub root_moves: Vec<Move>,
}

impl Go {
    /// Whether the search ends by itself, once it is no longer pondering.
    pub fn is_bounded(&self) -> bool {
        let limits =
            [self.depth, self.nodes, self.mate, self.move_time, self.time[0], self.time[1]];
        !self.infinite && limits.iter().any(Option::is_some)
    }

    /// The length in plies of the longest win that `mate` asks for.
    pub fn mate_plies(&self, dialect: Dialect) -> Option<u32> {
        self.mate.map(|mate| dialect.mate_to_plies(saturate(mate)))
    }

    pub fn limits(
        &self,
        position: &Position,
        dialect: Dialect,
        overhead: Duration,
    ) -> Parsed<Limits> {
        for &mv in &self.root_moves {
            position.after(mv).map_err(|cause| format!("searchmoves {mv} is illegal: {cause}"))?;
        }
        let mut limits = Limits::new().with_root_moves(self.root_moves.iter().copied());
        let mate_depth = self.mate_plies(dialect).map(|plies| plies.saturating_add(MATE_MARGIN));
        if let Some(depth) = self.depth.map(saturate).into_iter().chain(mate_depth).min() {
            limits = limits.with_depth(depth);
        }
        if self.mate.is_some() {
            limits = seeking_mate(limits);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.with_nodes(nodes);
        }
        if let Some(time) = self.move_time {
            limits = limits.with_move_time(Duration::from_millis(time));
        }
        let mover = position.side_to_move();
        if let Some(clock) = self.clock(mover) {
            limits = limits.with_clock(clock.with_overhead(overhead));
        }
        if self.is_bounded() && !limits.is_bounded() {
            let missing = dialect.clock_prefix(mover);
            return Err(format!("{mover} is to move, but go has no {missing}time"));
        }
        Ok(limits)
    }

    fn clock(&self, side: Color) -> Option<Clock> {
        let increment = Duration::from_millis(self.increment[side as usize].unwrap_or(0));
        let clock =
            Clock::new(Duration::from_millis(self.time[side as usize]?)).with_increment(increment);
        Some(match self.moves_to_go {
            // Some GUIs send 0 for sudden death.
            None | Some(0) => clock,
            Some(moves) => clock.with_moves_to_go(saturate(moves)),
        })
    }

    /// The command that asks another engine for a search within these limits.
    pub fn to_line(&self, dialect: Dialect) -> String {
        let clocks = [("time", self.time), ("inc", self.increment)].map(|(word, values)| {
            [Color::White, Color::Black]
                .map(|side| (dialect.clock_prefix(side), word, values[side as usize]))
        });
        let others = [
            ("movestogo", self.moves_to_go),
            ("depth", self.depth),
            ("nodes", self.nodes),
            ("mate", self.mate),
            ("movetime", self.move_time),
        ];
        let fields = clocks.into_iter().flatten().chain(others.map(|(word, n)| ("", word, n)));
        let words = fields.filter_map(|(side, word, n)| Some(format!(" {side}{word} {}", n?)));
        iter::once("go".into()).chain(words).collect()
    }

    fn field(&mut self, word: &str) -> Option<&mut Option<u64>> {
        Some(match word {
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            "movetime" => &mut self.move_time,
            "movestogo" => &mut self.moves_to_go,
            "wtime" | "p1time" => &mut self.time[0],
            "btime" | "p2time" => &mut self.time[1],
            "winc" | "p1inc" => &mut self.increment[0],
            "binc" | "p2inc" => &mut self.increment[1],
            _ => return None,
        })
    }
}

impl FromStr for Go {
    type Err = String;

    fn from_str(text: &str) -> Parsed<Self> {
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    let moves = iter::from_fn(|| words.next_if(|word| !is_keyword(word)));
                    go.root_moves = parse_root_moves(&moves.collect::<Vec<_>>().join(" "))?;
                }
                _ => {
                    let field = go
                        .field(word)
                        .ok_or_else(|| format!("go does not take {}", quote(word)))?;
                    *field = Some(parse_number(word, words.next().unwrap_or_default())?);
                }
            }
        }
        Ok(go)
    }
}

fn saturate(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

fn is_keyword(word: &str) -> bool {
    matches!(word, "infinite" | "ponder" | "searchmoves") || Go::default().field(word).is_some()
}

fn parse_root_moves(text: &str) -> Parsed<Vec<Move>> {
    match Move::parse_list(text) {
        Ok(moves) if moves.is_empty() => Err("searchmoves names no move".into()),
        moves => moves.map_err(|error| error.to_string()),
    }
}

fn parse_number(word: &str, text: &str) -> Parsed<u64> {
    // A GUI that lets a clock run over sends a negative time.
    let is_clock = word.ends_with("time") && word != "movetime";
    let overdrawn = text.parse::<i64>().ok().filter(|_| is_clock).map(|_| 0);
    (text.parse().ok().or(overdrawn))
        .ok_or_else(|| format!("{word} takes a whole number below 2^64, not {}", quote(text)))
}
