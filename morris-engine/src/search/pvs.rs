//! Principal variation search below the root, and quiescence over mills.

use morris_core::Move;
use morris_core::internal::cpu::Cpu;
use morris_core::internal::{MIN_MEN, State, movegen};

use super::blend::Blend;
use super::node::Node;
use super::picker::Picker;
use super::root_move::UNPROVEN_WIN;
use super::transposition::{self, Bound, HashEntry};
use super::worker::Worker;
use super::{params, pruning};
use crate::Value;
use crate::eval::{Evaluator, StaticEval};
use crate::score::{FORCED, INFINITE, MAX_PLY, PROVEN, TABLE_WIN, WIN};

/// With this few plies left on the draw clock, the clock becomes part of the hash key.
const CLOCK_IN_KEY: i32 = 24;
/// The failed moves of a node that the history hears of.
const REMEMBERED_MOVES: usize = 16;

/// Moves a certain score between counting from the root and counting from a node.
#[inline(always)]
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= PROVEN { score + score.signum() * plies } else { score }
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The score of `node` for its mover, failing soft. It is void once `self.aborted`.
    #[inline(always)]
    fn search<const PV: bool>(&mut self, node: Node, depth: i32, alpha: i32, beta: i32) -> i32 {
        if PV {
            self.lines.clear(node.ply);
        }
        if depth <= 0 {
            return self.quiesce(node, alpha, beta);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node::<PV>(node, depth, alpha, beta),
        )
    }

    /// Counts the node, and scores it if the game ends there.
    #[inline(always)]
    fn enter(&mut self, node: Node) -> Option<i32> {
        self.count_node(node.ply);
        let rules = self.evaluator.rules();
        let loss = node.ply as i32 - WIN;
        if node.state.our_total() < MIN_MEN {
            return Some(loss);
        }
        if movegen::is_blocked(node.state, rules) {
            let drawn = rules.full_board_draws() && node.state.empty() == 0;
            return Some(if drawn { 0 } else { loss });
        }
        let drawn = node.ply as usize >= MAX_PLY || self.draws.enter(node);
        (drawn || self.aborted).then_some(0)
    }

    /// Whether the mover can close a mill against three men. No evaluation outweighs that.
    #[inline(always)]
    fn threatens_last_mill(&self, state: State) -> bool {
        state.their_total() == MIN_MEN
            && movegen::closing_points(state, self.evaluator.rules()) != 0
    }

    #[inline(always)]
    fn key(&self, node: Node) -> u64 {
        let left = self.draws.plies_left(node);
        let clock = if left <= CLOCK_IN_KEY { left as u32 } else { 0 };
        transposition::key(node.identity(), clock) ^ self.draws.history_key(node)
    }

    /// The stored score, if it settles this window.
    #[inline(always)]
    fn hash_cutoff(&self, entry: HashEntry, node: Node, alpha: i32, beta: i32) -> Option<i32> {
        let score = shifted(entry.score(), -(node.ply as i32));
        let settles = match entry.bound() {
            Bound::None => false,
            Bound::Upper => score <= alpha,
            Bound::Lower => score >= beta,
            Bound::Exact => true,
        };
        // A win found with more time on the draw clock may not fit into what is left now.
        let left = self.draws.plies_left(node);
        let plies_to_win =
            if score.abs() >= FORCED { WIN } else { TABLE_WIN } - entry.score().abs();
        let too_slow = score.abs() >= PROVEN && left > CLOCK_IN_KEY && plies_to_win > left;
        (settles && !too_slow).then_some(score)
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        node: Node,
        depth: i32,
        mut alpha: i32,
        mut beta: i32,
    ) -> i32 {
        // The end of the game, and the draws that depend on the path, before any cache.
        if let Some(score) = self.enter(node) {
            return score;
        }

        // Mate distance pruning: no line from here beats a shorter win already found.
        alpha = alpha.max(node.ply as i32 - WIN);
        beta = beta.min(WIN - node.ply as i32 - 1);
        if alpha >= beta {
            return alpha;
        }

        // Endgame tables, after a capture or placement, when no history can change their word.
        if self.prober.is_some()
            && node.clock == 0
            && let Some(score) = self.probe_tables(node)
        {
            return score;
        }

        let heeds_certainty = self.heeds_certainty(node, beta);
        let may_be_futile = !PV && depth <= pruning::futility_depth(heeds_certainty);
        let uses_evaluation = heeds_certainty || may_be_futile || depth == 1 && E::IS_LEARNED;
        if !self.style.selective || !uses_evaluation {
            return self.search_hashed::<PV>(node, depth, (alpha, beta));
        }

        // The evaluation comes before the hash table, whose memory is on its way meanwhile.
        let StaticEval { score: eval, certainty } = self.judge(node);
        let certainty = if heeds_certainty { certainty } else { 0 };

        // Reverse futility pruning: the evaluation is far above beta.
        if may_be_futile
            && beta.abs() < PROVEN
            && eval - pruning::futility_margin(depth, certainty) >= beta
            && !self.threatens_last_mill(node.state.passed())
        {
            return (eval + beta) / 2;
        }

        // Razoring: it is far below alpha.
        if !PV && heeds_certainty && eval + pruning::razoring_margin(depth, certainty) <= alpha {
            return (eval + alpha) / 2;
        }

        // The search goes deepest where the network is in doubt.
        let depth = (depth - i32::from(certainty >= params::HIGH_CERTAINTY)).max(1);

        // The score of the last plies is blended with this node's own.
        let blend = if heeds_certainty && depth <= params::BLEND_DEPTH {
            Blend::new(eval, params::BLEND_SIXTEENTHS + certainty)
        } else if depth == 1 && E::IS_LEARNED {
            Blend::new(eval, params::PLAIN_BLEND_SIXTEENTHS)
        } else {
            return self.search_hashed::<PV>(node, depth, (alpha, beta));
        };
        let window = (blend.least_to_reach(alpha + 1) - 1, blend.least_to_reach(beta));
        blend.of(self.search_hashed::<PV>(node, depth, window))
    }

    /// Whether the evaluation of this node has a certainty that can be relied on.
    #[inline(always)]
    pub fn has_certainty(&self, node: Node) -> bool {
        let men = node.state.our_total().min(node.state.their_total());
        E::IS_LEARNED && men >= params::MEN_FOR_CERTAINTY && !self.job.limits.seeks_mate
    }

    /// Whether that certainty may steer the search. It says nothing of the length of a mate.
    #[inline(always)]
    fn heeds_certainty(&self, node: Node, bound: i32) -> bool {
        self.has_certainty(node) && bound.abs() < PROVEN
    }

    /// Asks the transposition table, and else searches the moves and tells it the result.
    #[inline(always)]
    fn search_hashed<const PV: bool>(
        &mut self,
        node: Node,
        depth: i32,
        (alpha, beta): (i32, i32),
    ) -> i32 {
        if depth < params::HASH_DEPTH {
            return self.search_moves::<PV>(node, depth, (alpha, beta), None).0;
        }
        let (key, left) = (self.key(node), self.draws.plies_left(node));
        let (entry, clock_is_known) = (self.hash.probe(key), left <= CLOCK_IN_KEY || depth < left);
        if !PV
            && self.style.selective
            && clock_is_known
            && let Some(entry) = entry
            && entry.depth() >= depth
            && let Some(score) = self.hash_cutoff(entry, node, alpha, beta)
        {
            return score;
        }

        // Internal iterative reduction: no earlier depth found this node worth a search.
        let is_unseen = entry.is_none() && depth >= params::UNSEEN_REDUCTION_DEPTH;
        let reduces = is_unseen && self.style.selective && self.heeds_certainty(node, beta);
        let depth = depth - i32::from(reduces);
        let (score, best) =
            self.search_moves::<PV>(node, depth, (alpha, beta), entry.and_then(HashEntry::best));
        if self.aborted {
            return 0;
        }
        let bound = if clock_is_known { Bound::of(score, alpha, beta) } else { Bound::None };
        self.hash.store(key, HashEntry::new(shifted(score, node.ply as i32), best, depth, bound));
        score
    }

    /// The best score of the node's moves, and the move that raised alpha, or else the hash move.
    /// It is a function of its own, so that a node which is cut off early need not set it up.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: Node,
        depth: i32,
        window: (i32, i32),
        hash_move: Option<Move>,
    ) -> (i32, Option<Move>) {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (start, deferred) = (self.stack_top, self.deferred.len());
                let result = self.move_loop::<PV>(node, depth, window, hash_move);
                self.stack_top = start;
                self.deferred.truncate(deferred);
                result
            },
        )
    }

    #[inline(always)]
    fn move_loop<const PV: bool>(
        &mut self,
        node: Node,
        depth: i32,
        (mut alpha, beta): (i32, i32),
        hash_move: Option<Move>,
    ) -> (i32, Option<Move>) {
        let mut picker = Picker::new(self.stack_top, hash_move);
        let (mut best, mut best_move) = (-INFINITE, hash_move);
        let (mut tried, mut failed) = (0, [node.last_move; REMEMBERED_MOVES]);
        let may_prune = !PV && self.style.selective;
        let late_moves = if may_prune { pruning::late_move_count(depth, beta) } else { i32::MAX };
        let (mut listed, mut next_deferred) = (0, self.deferred.len());
        let mut busy = self.busy.filter(|_| depth >= params::SHARED_DEPTH);
        let mut has_listed_all = false;
        loop {
            // Late-move pruning: once so many moves have failed, the quiet rest will too.
            let skips_quiet_moves = listed >= late_moves && best > -PROVEN;
            let (mv, place) = if !has_listed_all
                && let Some(mv) = self.next_move(&mut picker, node, depth, skips_quiet_moves)
            {
                listed += 1;
                (mv, listed - 1)
            } else if let Some(&deferred) = self.deferred.get(next_deferred) {
                (has_listed_all, busy, next_deferred) = (true, None, next_deferred + 1);
                deferred
            } else {
                break;
            };
            let child = node.child(mv, self.evaluator.rules());
            if depth > params::HASH_DEPTH {
                self.hash.prefetch(self.key(child));
            }

            // A later move that another thread is searching waits until the rest are done.
            let claim = busy.filter(|_| place > 0).map(|busy| busy.claim(child));
            if let Some(None) = claim {
                self.deferred.push((mv, place));
                continue;
            }

            // Late-move reductions: more for a move that has often failed, or that looks bad.
            let mut reduction = 0;
            if self.style.selective && pruning::may_reduce(place, depth) {
                let history = if mv.is_capture() { 0 } else { self.history.at(node).of_quiet(mv) };
                let mut extra = -history / params::HISTORY_PER_REDUCTION;
                if E::IS_LEARNED && alpha.abs() < PROVEN {
                    let heeds = self.heeds_certainty(child, alpha);
                    extra += pruning::reduction_by_evaluation(self.judge_move(child), alpha, heeds);
                }
                reduction = pruning::late_move_reduction(place, depth, PV, extra);
            }
            let score =
                self.search_child::<PV>(child, depth - 1, reduction, place == 0, alpha, beta);
            if self.aborted {
                break;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if PV {
                    self.lines.extend(node.ply, mv);
                }
                if score >= beta {
                    self.history.learn(
                        node,
                        mv,
                        &failed[..(tried as usize).min(REMEMBERED_MOVES)],
                        depth,
                    );
                    break;
                }
            }
            failed[tried as usize % REMEMBERED_MOVES] = mv;
            tried += 1;
        }
        (best, best_move)
    }

    #[inline(never)]
    fn probe_tables(&mut self, node: Node) -> Option<i32> {
        let verdict = self.job.tables.verdict(self.prober.as_mut()?, node.state);
        self.prober.take_if(|_| self.job.tables.has_failed());
        // A probe that goes to disk takes as long as many nodes.
        let verdict = verdict.inspect(|_| self.poll())?;
        let win = if verdict.complete { TABLE_WIN - node.ply as i32 } else { UNPROVEN_WIN };
        Some(match verdict.value() {
            Value::Win => win,
            Value::Loss => -win,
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
                // A blocked side has lost, so it may not stand pat.
                if let Some(score) = self.enter(node) {
                    return score;
                }
                let mut best = self.judge(node).score;
                let rules = self.evaluator.rules();
                if best >= beta
                    || !self.style.quiescence
                    || movegen::closing_points(node.state, rules) == 0
                {
                    return best;
                }
                let (start, threats) =
                    (self.stack_top, movegen::closing_points(node.state.passed(), rules));
                let mut list =
                    self.moves.list_captures(start, node, rules, threats, self.history.at(node));
                self.stack_top = list.end();
                let mut left =
                    if self.style.selective { params::QUIESCENCE_CAPTURES } else { i32::MAX };
                while best < beta
                    && left > 0
                    && let Some(mv) = self.moves.pick(&mut list)
                {
                    let child = node.child(mv, self.evaluator.rules());
                    best = best.max(-self.quiesce(child, -beta, -alpha.max(best)));
                    left -= 1;
                }
                self.stack_top = start;
                best
            },
        )
    }
}
