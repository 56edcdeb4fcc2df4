//! Labels positions from the tables, with as few look-ups as can be.

use anyhow::{Context, Result};
use fastrand::Rng;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{State, movegen};
use morris_core::{Move, Position, Rules};
use morris_engine::Value;
use morris_engine::internal::Prober;
use morris_engine::internal::network::model::{Model, OUTPUTS};
use morris_engine::internal::network::scoring::{self, PROGRESS_RANGE};
use morris_engine::tables::Tables;

use crate::sample::Labelled;

pub const TOO_FEW_TABLES: &str = "the tables must cover the whole game under these rules";
/// The successors labelled at each position, which bounds the weight of flying.
const SUCCESSORS: usize = 16;
/// What a win counts as where the tables have no distance for it.
const DISTANT: u32 = 100;
/// Above any score of the network.
const GAME_WON: i32 = 1000;

pub struct Successor {
    pub state: State,
    /// For the side that moved.
    pub value: Value,
    pub score: f32,
    /// To the next capture, in a decided position.
    pub plies: f32,
    /// Its place among the labelled positions, unless the game is over.
    pub index: Option<usize>,
}

pub struct Labeller<'a, C> {
    cpu: C,
    model: Model<'a>,
    prober: Prober<'a>,
    pub rules: Rules,
    pub labelled: Vec<Labelled>,
    rated: Vec<(i32, Move, Option<[i32; OUTPUTS]>)>,
}

impl<'a, C: Cpu> Labeller<'a, C> {
    pub fn new(cpu: C, model: Model<'a>, tables: &'a Tables, rules: Rules) -> Result<Self> {
        let prober = tables.prober(&Position::new(rules)).context(TOO_FEW_TABLES)?;
        Ok(Self { cpu, model, prober, rules, labelled: Vec::new(), rated: Vec::new() })
    }

    /// The mover's value, and the plies to the next capture if it is not a draw.
    pub fn verdict(&mut self, state: State) -> Result<(Value, u32)> {
        let verdict = self.prober.verdict(state, 0)?.context(TOO_FEW_TABLES)?;
        Ok((verdict.value(), verdict.plies().unwrap_or(DISTANT)))
    }

    /// Labels the positions after some or all of the moves from `state`, whose value is `value`.
    pub fn successors(
        &mut self,
        state: State,
        value: Value,
        random: &mut Rng,
    ) -> Result<Vec<Successor>> {
        self.rate_moves(state);
        if self.rated.len() > SUCCESSORS {
            // The likeliest moves must be among them, or the game could not keep its value.
            random.shuffle(&mut self.rated);
            self.rated[SUCCESSORS / 2..].sort_unstable_by_key(|&(score, ..)| -score);
            self.rated.truncate(SUCCESSORS);
            // Moves that take the same man, or none, share their blocks of the tables.
            self.rated.sort_unstable_by_key(|&(_, mv, _)| state.after(mv).us());
        }
        let mut successors = Vec::with_capacity(self.rated.len());
        for nth in 0..self.rated.len() {
            let (score, mv, outputs) = self.rated[nth];
            let next = state.after(mv);
            let (reply, plies) = self.successor_verdict(next, value)?;
            let index = outputs.map(|outputs| {
                let progress = PROGRESS_RANGE as f32
                    * (1.0 - (plies.min(DISTANT) as f32 / DISTANT as f32).sqrt());
                let extra = (reply != Value::Draw && next.our_hand() + next.their_hand() == 0)
                    .then_some(progress);
                self.labelled.push(Labelled { state: next, value: reply, extra, outputs });
                self.labelled.len() - 1
            });
            let plies = if mv.is_capture() { 0.0 } else { plies as f32 };
            successors.push(Successor {
                state: next,
                value: -reply,
                score: score as f32,
                plies,
                index,
            });
        }
        Ok(successors)
    }

    fn rate_moves(&mut self, state: State) {
        let (cpu, model, rules, rated) = (self.cpu, self.model, self.rules, &mut self.rated);
        rated.clear();
        cpu.run(
            #[inline(always)]
            || {
                movegen::for_each_move(state, &rules, |mv| rated.push((GAME_WON, mv, None)));
                for (score, mv, outputs) in rated.iter_mut() {
                    let next = state.after(*mv);
                    if !movegen::is_decided(next) && !movegen::is_blocked(next, &rules) {
                        *score = -scoring::score(
                            *outputs.insert(model.outputs(cpu, next)),
                            next,
                            rules.men(),
                        );
                    }
                }
            },
        );
    }

    /// Only a win has a successor that is lost, and only the moving phase has distances.
    fn successor_verdict(&mut self, next: State, before: Value) -> Result<(Value, u32)> {
        let has_distance = next.our_hand() + next.their_hand() == 0;
        match before {
            Value::Loss if !has_distance => Ok((Value::Win, DISTANT)),
            Value::Draw
                if next.empty() != 0 && !self.prober.wins(next)?.context(TOO_FEW_TABLES)? =>
            {
                Ok((Value::Draw, DISTANT))
            }
            _ => self.verdict(next),
        }
    }
}
