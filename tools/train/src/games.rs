//! Training games: steered by the network so far, and refereed by the tables.
//!
//! A search meets sound lines and every move that branches off them. So the games mostly keep
//! their value, and each position on the way gives its successors as samples too.

use std::ops::RangeInclusive;

use anyhow::Result;
use fastrand::Rng;
use morris_core::internal::bits::POINTS;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{MIN_MEN, RulesKey, State, movegen};
use morris_engine::Value;
use morris_engine::internal::network::book::is_in_book;
use morris_engine::internal::network::inputs::CROWDED_MEN;

use crate::labels::{Labeller, Successor};

/// How much of the opponent's risk one ply later counts towards the pressure now.
const PRESSURE_DISCOUNT: f32 = 0.8;
/// The shares of the games that practise a slow win and an ending.
const SLOW_WIN_SHARE: f32 = 0.08;
const ENDING_SHARE: f32 = 0.17;
/// The same for the large network, which has no slow wins to learn.
const CROWDED_ENDING_SHARE: f32 = 0.2;
/// How often the large network's games are played on again, and from how many men placed.
const REPLAYS: usize = 2;
const REPLAYED_FROM: RangeInclusive<u32> = 7..=10;
/// The random positions of one game for the book.
const BOOK_POSITIONS: usize = 16;
/// The material of the slow wins that are practised. Six against four is by far the hardest.
const SLOW_ENDINGS: [(u32, u32); 10] =
    [(6, 4), (6, 4), (6, 4), (6, 4), (6, 4), (6, 4), (7, 4), (6, 5), (7, 5), (7, 3)];
/// A win is slow if its next capture is more plies away than this.
const SLOW_PLIES: u32 = 12;
/// Under some rules, some material has no slow win.
const SLOW_WIN_TRIES: usize = 50;

pub struct TrainingGames<'a, C> {
    pub labeller: Labeller<'a, C>,
    pub random: Rng,
    /// The placements that the opening book will cover.
    pub book: u32,
    pub book_share: f32,
    /// Whether the games are for the large network, and so end once the board is not crowded.
    pub is_crowded: bool,
}

impl<C: Cpu> TrainingGames<'_, C> {
    /// Plays one game of some kind, which adds to the labelled positions.
    pub fn play_one(&mut self) -> Result<()> {
        let kind = self.random.f32();
        if self.book > 2 && self.random.f32() < self.book_share {
            (0..BOOK_POSITIONS).try_for_each(|_| self.label_book_position())
        } else if self.is_crowded && kind < CROWDED_ENDING_SHARE {
            self.play_ending()
        } else if self.is_crowded {
            let line = self.play_whole_game()?;
            // The first placements are soon learned, so each opening is played on more than once.
            for _ in 0..REPLAYS {
                let placed = self.random.u32(REPLAYED_FROM);
                let hands = (2 * self.labeller.rules.men()).saturating_sub(placed);
                if let Some(&start) = line.iter().find(|&&state| in_hand(state) == hands) {
                    self.play_on(start)?;
                }
            }
            Ok(())
        } else if kind < SLOW_WIN_SHARE {
            self.play_slow_win()
        } else if kind < SLOW_WIN_SHARE + ENDING_SHARE {
            self.play_ending()
        } else {
            self.play_whole_game().map(drop)
        }
    }

    fn play_ending(&mut self) -> Result<()> {
        let (start, plies) = (self.ending(), self.random.u32(4..30));
        self.play(start, plies, false).map(drop)
    }

    fn play_whole_game(&mut self) -> Result<Vec<State>> {
        let placed = [0, 2, 3, 4, 4, 4, 4, 4, 5, 6][self.random.usize(..10)];
        let start = self.opening(placed);
        self.play_on(start)
    }

    fn play_on(&mut self, start: State) -> Result<Vec<State>> {
        // Most errors are made in the placing, whose searches end soon after it.
        let moving = 3.0 + 50.0 * self.random.f32().powi(3);
        // Moves between the placements draw that phase out.
        let plies_per_man = 1 + u32::from(self.labeller.rules.moves_while_placing());
        self.play(start, plies_per_man * in_hand(start) + moving as u32, true)
    }

    /// Gives the positions that were played.
    fn play(&mut self, mut state: State, plies: u32, is_whole_game: bool) -> Result<Vec<State>> {
        let random = &mut self.random;
        let (temperature, slips) = (4.0 + 40.0 * random.f32().powi(2), 0.2 * random.f32().powi(2));
        // For each position played: its label, and the share of its moves that lose a draw.
        let (mut line, mut played) = (Vec::new(), Vec::new());
        let (mut value, mut index) = (self.labeller.verdict(state)?.0, None);
        for _ in 0..plies {
            let successors = self.labeller.successors(state, value, random)?;
            let Some(best) = successors.iter().map(|next| next.value).max() else { break };
            let losing = successors.iter().filter(|next| next.value < best).count();
            line.push((
                index,
                (value == Value::Draw).then(|| losing as f32 / successors.len() as f32),
            ));

            // A decided game returns to a draw sooner, as close positions teach the most.
            let slip = random.f32()
                < if best == Value::Win && is_whole_game { slips + 0.1 } else { slips };
            let spread = if slip { 150.0 } else { temperature };
            let appeal =
                |next: &Successor| next.score - spread * (-random.f32().max(1e-6).ln()).ln();
            let Some(next) = choose(&successors, best, slip, appeal) else { break };
            (state, value, index) = (next.state, -next.value, next.index);
            if next.index.is_none() {
                break;
            }
            played.push(state);
            let fewest_men = state.our_total().min(state.their_total());
            let is_sparse = in_hand(state) == 0 && fewest_men < CROWDED_MEN;
            let is_rout =
                value != Value::Draw && state.our_total().abs_diff(state.their_total()) > 2;
            if self.is_crowded && is_sparse || is_whole_game && is_rout && random.f32() < 0.3 {
                break;
            }
        }
        let mut pressure = None;
        for (index, risk) in line.into_iter().rev() {
            let later = pressure;
            pressure = risk.map(|risk| -risk - PRESSURE_DISCOUNT * later.unwrap_or(0.0));
            if let Some(index) = index.filter(|_| later.is_some() && risk.is_some()) {
                self.labeller.labelled[index].extra = pressure;
            }
        }
        Ok(played)
    }

    /// Plays out a slow win against a stubborn defence. Such wins run through narrow corridors of
    /// positions, which other games hardly meet.
    fn play_slow_win(&mut self) -> Result<()> {
        let Some(mut state) = self.slow_win()? else { return Ok(()) };
        let (random, mut value) = (&mut self.random, Value::Win);
        let (guidance, sloppiness) = (random.f32(), 20.0 * random.f32().powi(2));
        for _ in 0..50 {
            let successors = self.labeller.successors(state, value, random)?;
            let Some(best) = successors.iter().map(|next| next.value).max() else { break };
            let (is_guided, slip) = (random.f32() < guidance, random.f32() < 0.06);
            let appeal = |next: &Successor| match best {
                Value::Loss => next.plies + sloppiness * random.f32(),
                Value::Win if slip => next.score + 600.0 * random.f32(),
                Value::Win if is_guided => -next.plies,
                _ => next.score + 8.0 * random.f32(),
            };
            let Some(next) = choose(&successors, best, slip, appeal) else { break };
            (state, value) = (next.state, -next.value);
            if next.index.is_none() || best == Value::Draw && random.f32() < 0.15 {
                break;
            }
        }
        Ok(())
    }

    fn slow_win(&mut self) -> Result<Option<State>> {
        let men = SLOW_ENDINGS[self.random.usize(..SLOW_ENDINGS.len())];
        let most = self.labeller.rules.men();
        for _ in 0..SLOW_WIN_TRIES {
            let state = self.scatter((men.0.min(most), men.1.min(most)), (0, 0));
            if matches!(self.labeller.verdict(state)?, (Value::Win, plies) if plies > SLOW_PLIES) {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }

    /// The book is smaller the better the network knows all of its positions, however unlikely.
    fn label_book_position(&mut self) -> Result<()> {
        let placed = self.book - [1, 1, 1, 1, 2, 2, 3][self.random.usize(..7)];
        let state = self.opening(placed);
        if is_in_book(state, RulesKey::of(&self.labeller.rules), self.book) {
            let value = self.labeller.verdict(state)?.0;
            self.labeller.successors(state, value, &mut self.random)?;
        }
        Ok(())
    }

    /// Men placed at random.
    fn opening(&mut self, placed: u32) -> State {
        let men = self.labeller.rules.men();
        let placed = placed.min(2 * men - 2);
        let (ours, theirs) = (placed / 2, placed - placed / 2);
        self.scatter((ours, theirs), (men - ours, men - theirs))
    }

    /// Any material, but mostly such as leaves the result open.
    fn ending(&mut self) -> State {
        let most = self.labeller.rules.men();
        loop {
            // The large network judges any position with a man in hand, however few the men are.
            let has_hands = self.labeller.rules.moves_while_placing() && self.random.f32() < 0.75;
            let is_crowded = self.is_crowded && !has_hands;
            let sizes = if is_crowded { CROWDED_MEN.min(most) } else { MIN_MEN }..=most;
            let (ours, theirs) = (self.random.u32(sizes.clone()), self.random.u32(sizes.clone()));
            let is_open = ours.abs_diff(theirs) <= 2 && ours + theirs <= 14
                || ours.min(theirs) == MIN_MEN && ours + theirs <= 11;
            if is_open || self.random.f32() < 0.2 {
                let hands = if has_hands { self.kept_in_hand(ours, theirs) } else { (0, 0) };
                let state = self.scatter((ours - hands.0, theirs - hands.1), hands);
                if !movegen::is_blocked(state, &self.labeller.rules) {
                    return state;
                }
            }
        }
    }

    /// Only where a side need not place can it reach an ending with men in hand.
    fn kept_in_hand(&mut self, ours: u32, theirs: u32) -> (u32, u32) {
        let hands = (self.random.u32(1..=ours / 2), self.random.u32(1..=theirs / 2));
        [hands, (hands.0, 0), (0, hands.1)][self.random.usize(..3)]
    }

    fn scatter(&mut self, men: (u32, u32), hands: (u32, u32)) -> State {
        let mut points: [u32; POINTS as usize] = std::array::from_fn(|point| 1 << point);
        self.random.shuffle(&mut points);
        let (us, them) = points[..(men.0 + men.1) as usize].split_at(men.0 as usize);
        State::new(us.iter().sum(), them.iter().sum(), hands.0, hands.1)
    }
}

fn in_hand(state: State) -> u32 {
    state.our_hand() + state.their_hand()
}

/// The most appealing successor: of those that keep the `best` value, or after a `slip` of all.
fn choose(
    successors: &[Successor],
    best: Value,
    slip: bool,
    mut appeal: impl FnMut(&Successor) -> f32,
) -> Option<&Successor> {
    let allowed = successors.iter().filter(|next| slip || next.value == best);
    let rated = allowed.map(|next| (appeal(next), next));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, next)| next)
}
