//! The opening explorer: each move's value, and what the opponent can get wrong after it.

use std::cmp::Reverse;

use morris_core::internal::cpu::Portable;
#[cfg(feature = "serde")]
use morris_core::internal::serde_text::Version;
use morris_core::internal::{position_from, state_of};
use morris_core::{Game, Move, Position};

use super::analyst::Analyst;
use super::basis::{Basis, Limitation};
use super::exploration::{Exploration, ExploredMove, Reach};
use super::replay::game_until;
use crate::eval::{Evaluator, Handwritten};
use crate::search::{TrapFinder, book_value};
use crate::{Control, Known, Limits, Line, Source, Value, Verdict};

/// Where values are missing, the moves are ordered by this share of a search.
const SEARCH_DIVISOR: u32 = 4;
const LONGEST_PUNISHMENT: usize = 8;
/// The search that picks each move of a punishment among those of the same value.
const PUNISHMENT_NODES: u64 = 1000;

struct Candidate {
    explored: ExploredMove,
    verdict: Option<Verdict>,
    /// Orders the moves that nothing exact tells apart, the greatest first.
    merit: i32,
}

impl Candidate {
    /// The greatest is listed first.
    fn preference(&self) -> impl Ord + use<> {
        let Self { explored, verdict, merit } = self;
        let range = |known: Known| (known.at_least(), known.at_most());
        let range = explored.known.map_or((Value::Loss, Value::Win), range);
        let hardship = match range {
            (Value::Win, _) => usize::from(explored.replies == 0),
            // A losing move may leave only one right reply, so the share counts within a value.
            (least, most) if least != most => 0,
            _ => 1000 * explored.losing_replies.unwrap_or(0) / explored.replies.max(1),
        };
        // Many replies lose in plain sight, so a trap counts for more than their number.
        (range, verdict.map(Verdict::preference), explored.is_trap, hardship, *merit)
    }
}

impl Analyst<'_> {
    /// The moves of the game's present position, with mirror images grouped. There is no answer
    /// only if `control` was stopped.
    ///
    /// The analyst's limits matter only where tables and book leave a value open.
    ///
    /// ```
    /// use morris_core::Game;
    /// use morris_engine::review::Analyst;
    /// use morris_engine::{Control, Engine, Limits};
    ///
    /// let mut engine = Engine::new();
    /// let mut analyst = Analyst::new(&mut engine, Limits::new());
    /// let start = analyst.explore(&Game::default(), &Control::new()).unwrap();
    /// assert_eq!(start.moves().len(), 4);
    /// assert_eq!(start.moves()[0].replies(), 23);
    /// println!("{start}");
    /// ```
    pub fn explore(&mut self, game: &Game, control: &Control) -> Option<Exploration> {
        let game = game_until(game, game.moves().len());
        let position = *game.position();
        self.judge.forget();
        let mut candidates = self.candidates(&game, control);
        let mut finder = TrapFinder::new();
        for Candidate { explored, merit, .. } in &mut candidates {
            let mut next = game.clone();
            next.play(explored.mv).ok().filter(|()| !control.is_stopped())?;
            self.judge_replies(explored, &next, &mut finder, control);
            // The network has learned how much each side risks in a drawn game.
            *merit = -self.engine.evaluate(next.position());
        }
        if candidates.iter().any(|it| it.explored.known.and_then(Known::value).is_none()) {
            self.order_by_search(&game, &mut candidates, control)?;
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.preference()));
        let reach = reach_of(&candidates);
        let book_depth = self.engine.network_for(&position).and_then(|it| it.book_placements());
        let exploration = Exploration {
            #[cfg(feature = "serde")]
            version: Version,
            position,
            reach,
            // A move and its reply must both be in the book.
            book_placements: book_depth.and_then(|men| men.checked_sub(2)),
            limitation: self.limitation_of(&position, &candidates, reach),
            moves: candidates.into_iter().map(|candidate| candidate.explored).collect(),
        };
        (!control.is_stopped()).then_some(exploration)
    }

    /// One of each set of mirror images, with what the tables or the book know of its value.
    fn candidates(&mut self, game: &Game, control: &Control) -> Vec<Candidate> {
        let (position, effort) = (game.position(), self.effort(control));
        let ranking = self.ask_tables(|tables| tables.rank_within(game, &[], effort));
        let image_after = |mv| position.after_unchecked(mv).canonical();
        let (mut candidates, mut images) = (Vec::<Candidate>::new(), Vec::new());
        for mv in game.legal_moves() {
            let verdict = ranking.iter().flatten().find(|it| it.0 == mv).map(|it| it.1);
            // A repetition can give mirror images different values.
            let image = (image_after(mv), verdict);
            if let Some(first) = images.iter().position(|other| *other == image) {
                candidates[first].explored.same.push(mv);
                continue;
            }
            let known = verdict.map(Known::from_tables).or_else(|| self.by_book(position, mv));
            let proven = verdict.filter(|verdict| verdict.is_proven());
            let explored = ExploredMove {
                mv,
                same: Vec::new(),
                value: proven.map(Verdict::value).or(known.and_then(Known::value)),
                plies: proven.and_then(Verdict::plies),
                known,
                replies: position.after_unchecked(mv).legal_moves().len(),
                losing_replies: None,
                is_trap: false,
                punishment: Vec::new(),
            };
            images.push(image);
            candidates.push(Candidate { explored, verdict, merit: 0 });
        }
        candidates
    }

    fn by_book(&self, position: &Position, mv: Move) -> Option<Known> {
        let network = self.engine.network_for(position)?;
        let known = -book_value(&network, &position.after_unchecked(mv))?;
        let best = book_value(&network, position).map_or(Value::Win, Known::at_most);
        Some(Known::between(known.at_least(), known.at_most().min(best), Source::Book))
    }

    /// `game` has come to the position after the explored move.
    fn judge_replies(
        &mut self,
        explored: &mut ExploredMove,
        game: &Game,
        finder: &mut TrapFinder,
        control: &Control,
    ) {
        let position = game.position();
        explored.losing_replies = self.count_losing_moves(position);
        // A draw rule may save some of those in this game.
        let losing = self.losing_moves(game, control);
        let handwritten = Handwritten::new(position.rules());
        let looks = |&reply: &Move| match position.after_unchecked(reply) {
            next if next.outcome().is_some() => 0,
            next => -handwritten.judge(Portable, state_of(&next)).score,
        };
        let Some(best_looking) = losing.iter().copied().max_by_key(looks) else { return };
        let is_draw = explored.known.and_then(Known::value) == Some(Value::Draw);
        let trap = is_draw.then(|| finder.find(*position, &losing, control)).flatten();
        explored.is_trap = trap.is_some();
        explored.punishment = self.punishment(game.clone(), trap.unwrap_or(best_looking), control);
    }

    /// The moves that lose with no draw limit, if that is known of every move.
    fn count_losing_moves(&mut self, position: &Position) -> Option<usize> {
        let rules = position.rules().with_draw_limit(None).ok()?;
        let state = state_of(position);
        let unlimited = position_from(state, rules.with_endgame_draw_limit(None).ok()?, 0);
        let moves = position.legal_moves();
        let by_tables: Option<Vec<bool>> = self.ask_tables(|tables| {
            let Some(mut prober) = tables.prober(&unlimited) else { return Ok(None) };
            moves.iter().map(|&mv| prober.wins(state.after(mv))).collect()
        });
        let network = self.engine.network_for(&unlimited);
        let by_book = || moves.iter().map(|&mv| network?.book_wins(state.after(mv))).collect();
        Some(by_tables.or_else(by_book)?.into_iter().filter(|&loses| loses).count())
    }

    /// The losing `reply`, and the play after it for as long as the winner's moves are certain.
    fn punishment(&mut self, mut game: Game, reply: Move, control: &Control) -> Vec<Move> {
        let is_win = |line: &&Line| line.known().and_then(Known::value) == Some(Value::Win);
        let (start, limits) = (game.moves().len(), Limits::new().with_nodes(PUNISHMENT_NODES));
        let (mut defence, mut certain) = (Some(reply), vec![reply]);
        while defence.is_some_and(|mv| game.play(mv).is_ok()) {
            let report = self.search(&game, &limits, control);
            let best = report.as_ref().and_then(|report| report.lines().first());
            let Some(mv) = best.filter(is_win).map(Line::first_move) else { break };
            if game.play(mv).is_err() {
                break;
            }
            certain = game.moves()[start..].to_vec();
            if mv.is_capture() || certain.len() >= LONGEST_PUNISHMENT {
                break;
            }
            defence = self.search(&game, &limits, control).and_then(|report| report.best_move());
        }
        certain
    }

    /// It also takes over the values that the search proves.
    fn order_by_search(
        &mut self,
        game: &Game,
        candidates: &mut [Candidate],
        control: &Control,
    ) -> Option<()> {
        let moves = candidates.iter().map(|candidate| candidate.explored.mv);
        let limits = self.limits.divided_by(SEARCH_DIVISOR).with_lines(candidates.len());
        let report = self.search(game, &limits.with_root_moves(moves), control)?;
        for Candidate { explored, merit, .. } in candidates {
            let place = report.lines().iter().position(|line| line.first_move() == explored.mv);
            let proof = place.and_then(|place| report.lines()[place].known());
            *merit = place.map_or(i32::MIN, |place| -(place as i32));
            explored.known = Known::firmest([explored.known, proof]);
            explored.value = explored.value.or(explored.known.and_then(Known::value));
        }
        Some(())
    }

    fn limitation_of(
        &self,
        position: &Position,
        candidates: &[Candidate],
        reach: Reach,
    ) -> Option<Limitation> {
        let usual = || Basis::of(self.engine, position).limitations().first().cloned();
        match reach {
            Reach::Book | Reach::GameOver => None,
            Reach::Tables if candidates.iter().any(|it| it.explored.value.is_none()) => {
                Some(Limitation::UnsettledRepetition)
            }
            Reach::Tables => usual(),
            _ if self.engine.tables().is_none() => Some(Limitation::NoTables),
            _ if self.table_error().is_some() => Some(Limitation::DamagedTables),
            _ => usual().or(Some(Limitation::PartialTables)),
        }
    }
}

fn reach_of(candidates: &[Candidate]) -> Reach {
    let is_from_book = |it: &Candidate| it.explored.known.map(Known::source) == Some(Source::Book);
    let is_whole =
        |it: &Candidate| it.explored.value.is_some() && it.explored.losing_replies.is_some();
    if candidates.is_empty() {
        Reach::GameOver
    } else if candidates.iter().all(|it| it.verdict.is_some()) {
        Reach::Tables
    } else if !candidates.iter().any(is_from_book) {
        Reach::Beyond
    } else if candidates.iter().all(is_whole) {
        Reach::Book
    } else {
        Reach::BookEdge
    }
}
