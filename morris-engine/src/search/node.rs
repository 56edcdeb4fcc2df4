//! Principal variation search below the root, and quiescence over mills.

use morris_core::Move;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{State, move_code, movegen};

use super::hash::{self, Bound, Entry};
use super::ordering::Context;
use super::pruning;
use super::worker::Worker;
use crate::Value;
use crate::eval::Evaluator;
use crate::score::{FORCED, INFINITE, MAX_PLY, PROVEN, TABLE_WIN, WIN};

/// With this few plies left on the draw clock, the clock becomes part of the hash key.
const CLOCK_IN_KEY: i32 = 24;
/// A shallower node is searched again faster than its entry comes from memory.
const HASHED_DEPTH: i32 = 2;

#[derive(Clone, Copy)]
pub struct Node {
    pub state: State,
    /// Plies since a capture or placement.
    pub clock: i32,
    pub last_move: Move,
    pub ply: usize,
}

impl Node {
    #[inline(always)]
    pub fn child(self, mv: Move) -> Self {
        let quiet = mv.origin().is_some() && !mv.is_capture();
        let clock = if quiet { self.clock + 1 } else { 0 };
        Self { state: self.state.after(mv), clock, last_move: mv, ply: self.ply + 1 }
    }

    #[inline(always)]
    fn context(self) -> Context {
        Context { ply: self.ply, last_move: self.last_move }
    }
}

/// Moves a certain score between counting from the root and counting from a node.
#[inline(always)]
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVEN { score + score.signum() * plies } else { score }
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The score of `node` for its mover, failing soft. It is void once `self.aborted`.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: Node, depth: i32, alpha: i32, beta: i32) -> i32 {
        if PV {
            self.lines.clear(node.ply);
        }
        if depth <= 0 {
            return self.quiesce(node, alpha, beta);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_moves::<PV>(node, depth, alpha, beta),
        )
    }

    /// Counts the node, and scores it if the game ends there.
    #[inline(always)]
    fn enter(&mut self, node: Node) -> Option<i32> {
        self.count_node(node.ply);
        let rules = self.evaluator.rules();
        let loss = node.ply as i32 - WIN;
        if node.state.our_total() < 3 {
            return Some(loss);
        }
        if movegen::is_blocked(node.state, rules) {
            let drawn = rules.full_board_draws() && node.state.empty() == 0;
            return Some(if drawn { 0 } else { loss });
        }
        let drawn = node.ply >= MAX_PLY || self.draws.enter(node.state, node.clock, node.ply);
        (drawn || self.aborted).then_some(0)
    }

    #[inline(always)]
    fn key(&self, node: Node) -> u64 {
        let left = self.draws.plies_left(node.clock);
        // A state leaves the top four bits of each half free.
        let tag = if left <= CLOCK_IN_KEY { left as u64 } else { 0 };
        hash::mix(node.state.word() | (tag & 15) << 28 | (tag >> 4) << 60)
    }

    /// The stored score, if it settles this window.
    #[inline(always)]
    fn cutoff(&self, entry: Entry, node: Node, alpha: i32, beta: i32) -> Option<i32> {
        let score = shifted(entry.score(), -(node.ply as i32));
        let settles = match entry.bound() {
            Bound::None => false,
            Bound::Upper => score <= alpha,
            Bound::Lower => score >= beta,
            Bound::Exact => true,
        };
        // A win found with more time on the draw clock may not fit into what is left now.
        let left = self.draws.plies_left(node.clock);
        let too_slow =
            score.abs() >= FORCED && left > CLOCK_IN_KEY && WIN - entry.score().abs() > left;
        (settles && !too_slow).then_some(score)
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: Node,
        depth: i32,
        mut alpha: i32,
        mut beta: i32,
    ) -> i32 {
        if let Some(score) = self.enter(node) {
            return score;
        }
        // No line from here beats a shorter win already found.
        alpha = alpha.max(node.ply as i32 - WIN);
        beta = beta.min(WIN - node.ply as i32 - 1);
        if alpha >= beta {
            return alpha;
        }

        // Before the probe, whose memory is then on its way meanwhile.
        let eval = self.evaluate(node.state, node.clock);
        let key = self.key(node);
        let entry = if depth >= HASHED_DEPTH { self.hash.probe(key) } else { None };
        let left = self.draws.plies_left(node.clock);
        let clock_is_known = left <= CLOCK_IN_KEY || depth < left;
        if !PV
            && self.style.selective
            && clock_is_known
            && let Some(entry) = entry
            && entry.depth() >= depth
            && let Some(score) = self.cutoff(entry, node, alpha, beta)
        {
            return score;
        }

        if node.clock == 0
            && self.job.oracle.probes_in_tree()
            && let Some(score) = self.probe_tables(node)
        {
            return score;
        }

        let selective = self.style.selective;
        if !PV && selective && pruning::stands_far_above(eval, beta, depth) {
            return (eval + beta) / 2;
        }

        let hash_move = entry.and_then(Entry::best);
        let (first, old_alpha) = (self.ordering.stack.len(), alpha);
        let (mut next, mut listed, mut tried) = (first, false, 0);
        let (mut best, mut best_move) = (-INFINITE, hash_move);
        loop {
            let mv = match hash_move {
                Some(mv) if tried == 0 => mv,
                _ => {
                    if !listed {
                        let rules = self.evaluator.rules();
                        if movegen::closing_points(node.state, rules) != 0 {
                            self.ordering.push_captures(node.state, rules, node.context());
                        }
                        self.ordering.push_quiet_moves(node.state, rules, node.context());
                        listed = true;
                    }
                    let Some(mv) = self.ordering.pick(next) else { break };
                    next += 1;
                    if hash_move.is_some_and(|done| move_code(done) == move_code(mv)) {
                        continue;
                    }
                    mv
                }
            };
            if !PV && selective && best > -PROVEN && pruning::is_too_late(mv, tried, depth, beta) {
                break;
            }
            let child = node.child(mv);
            if depth > HASHED_DEPTH {
                self.hash.prefetch(self.key(child));
            }
            let reduction = if selective { pruning::reduction(tried, depth, PV) } else { 0 };
            let score =
                self.search_child::<PV>(child, depth - 1, reduction, tried == 0, alpha, beta);
            tried += 1;
            if self.aborted {
                self.ordering.stack.truncate(first);
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if PV {
                    self.lines.extend(node.ply, mv);
                }
                if score >= beta {
                    self.ordering.learn(mv, first..next, depth, node.context());
                    break;
                }
            }
        }
        self.ordering.stack.truncate(first);

        if depth < HASHED_DEPTH {
            return best;
        }
        let bound = match () {
            () if !clock_is_known => Bound::None,
            () if best >= beta => Bound::Lower,
            () if best > old_alpha => Bound::Exact,
            () => Bound::Upper,
        };
        let stored = shifted(best, node.ply as i32);
        self.hash.store(key, Entry::new(stored, best_move, depth, bound));
        best
    }

    #[inline(never)]
    fn probe_tables(&mut self, node: Node) -> Option<i32> {
        let value = self.job.oracle.probe(node.state)?;
        // A probe that goes to disk takes as long as many nodes.
        self.poll();
        Some(match value {
            Value::Win => TABLE_WIN - node.ply as i32,
            Value::Loss => node.ply as i32 - TABLE_WIN,
            _ => 0,
        })
    }

    /// The parent's score for `child`: a narrow and reduced search first, unless it is the first.
    #[inline(always)]
    pub fn search_child<const PV: bool>(
        &mut self,
        child: Node,
        depth: i32,
        reduction: i32,
        is_first: bool,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        if !(PV && is_first) {
            let mut score = -self.search::<false>(child, depth - reduction, -alpha - 1, -alpha);
            if score > alpha && reduction > 0 {
                score = -self.search::<false>(child, depth, -alpha - 1, -alpha);
            }
            if !PV || score <= alpha {
                return score;
            }
        }
        -self.search::<true>(child, depth, -beta, -alpha)
    }

    /// Scores a leaf: its evaluation, or better if closing a mill gains.
    #[inline(always)]
    fn quiesce(&mut self, node: Node, alpha: i32, beta: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || {
                if let Some(score) = self.enter(node) {
                    return score;
                }
                let mut best = self.evaluate(node.state, node.clock);
                let rules = self.evaluator.rules();
                if best >= beta
                    || !self.style.quiescence
                    || movegen::closing_points(node.state, rules) == 0
                {
                    return best;
                }
                let first = self.ordering.stack.len();
                self.ordering.push_captures(node.state, rules, node.context());
                let mut next = first;
                while best < beta
                    && let Some(mv) = self.ordering.pick(next)
                {
                    best = best.max(-self.quiesce(node.child(mv), -beta, -alpha.max(best)));
                    next += 1;
                    if self.style.selective && next - first >= pruning::QUIESCENCE_CAPTURES {
                        break;
                    }
                }
                self.ordering.stack.truncate(first);
                best
            },
        )
    }
}
