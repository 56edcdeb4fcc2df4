//! The search's tuned numbers. `docs/maintainers/search.md` says how to test a change.
//!
//! A likely win scores 200 or more, and reductions are in sixteenths of a ply.

/// The first window round the last score, and the depth from which it is used.
pub const ASPIRATION_WINDOW: i32 = 25;
pub const ASPIRATION_DEPTH: i32 = 4;

/// A shallower node is searched again faster than its entry comes from memory.
pub const HASH_DEPTH: i32 = 2;

/// The network's certainty steers the search while both sides have this many men. With fewer, it
/// overlooks forced lines, and it takes a full search to finish a win.
pub const MEN_FOR_CERTAINTY: u32 = 5;
/// From this certainty, a node is searched a ply less deeply.
pub const HIGH_CERTAINTY: i32 = 4;

/// Reverse futility pruning: up to this depth, with a margin that grows with it.
pub const FUTILITY_DEPTH: i32 = 4;
pub const FUTILITY_DEPTH_WITH_CERTAINTY: i32 = 8;
pub const FUTILITY_MARGIN: i32 = 60;
pub const FUTILITY_MARGIN_PER_PLY: i32 = 44;
pub const FUTILITY_MARGIN_PER_CERTAINTY: i32 = 12;

/// Razoring: the like margin below alpha.
pub const RAZORING_MARGIN: i32 = 60;
pub const RAZORING_MARGIN_PER_PLY: i32 = 20;
pub const RAZORING_MARGIN_PER_CERTAINTY: i32 = 20;

/// From this depth, a node that the hash table does not know is searched a ply less deeply.
pub const UNSEEN_REDUCTION_DEPTH: i32 = 3;

/// Late-move pruning: the moves tried at a node, besides the square of its depth.
pub const LATE_MOVES: i32 = 4;
/// More of them in a won position, where the one move that makes progress looks like any other.
pub const LATE_MOVES_WHEN_WINNING: i32 = 12;

/// Late-move reductions: from this depth and this many moves tried.
pub const REDUCTION_DEPTH: i32 = 3;
pub const UNREDUCED_MOVES: i32 = 2;
pub const REDUCTION_BASE: i32 = 12;
/// Divides the product of the logarithms of the depth and of the moves tried.
pub const REDUCTION_DIVISOR: i32 = 50;
pub const REDUCTION_ON_MAIN_LINE: i32 = -16;
/// The history that takes a sixteenth off a reduction.
pub const HISTORY_PER_REDUCTION: i32 = 512;
/// How far below alpha a move's evaluation must be to add a sixteenth, and the most that adds.
pub const DEFICIT_PER_REDUCTION: i32 = 8;
pub const MOST_DEFICIT_REDUCTION: i32 = 32;
pub const REDUCTION_PER_CERTAINTY: i32 = 8;

/// From this depth, the network's score of each move orders them.
pub const EVALUATED_ORDER_DEPTH: i32 = 5;
/// How that score and the rank that was guessed before add up.
pub const RANKS_PER_SCORE: i32 = 2;
pub const GUESSED_RANK_DIVISOR: i32 = 16;

/// What a cutoff adds to the history.
pub const HISTORY_BONUS_PER_PLY: i32 = 160;
pub const MOST_HISTORY_BONUS: i32 = 1600;
/// What a quiet move gains on the history's 1,024 ranks: if it blocks a mill, and as a killer.
pub const BLOCK_RANK: i32 = 1024;
pub const KILLER_RANK: i32 = 512;

/// The captures tried at one quiescence node. They mostly differ only in the man taken.
pub const QUIESCENCE_CAPTURES: i32 = 3;

/// The share of a node's own evaluation in the score of the last plies. Its certainty is added.
pub const BLEND_SIXTEENTHS: i32 = 3;
pub const BLEND_DEPTH: i32 = 2;
/// The share in the last ply, where the certainty is not heeded.
pub const PLAIN_BLEND_SIXTEENTHS: i32 = 5;
/// Divides a placement's evaluation, which is then added to its score at the root.
pub const ROOT_BIAS_DIVISOR: i32 = 7;

/// What a drawing move gains if the opponent is sure to go wrong after it.
pub const TRAP_BONUS: i32 = 256;
/// The most nodes that the model of the opponent may search for one move of ours.
pub const TRAP_NODES: u64 = 2_000_000;
/// A losing reply is as unlikely as one that looks so many slides worse. Each halves its chance.
pub const TRAP_SUSPICION_PLACING: u32 = 2;
pub const TRAP_SUSPICION_MOVING: u32 = 3;
/// A line is followed while it is this likely, and with so many of our best-looking draws.
pub const TRAP_LEAST_PERCENT: i32 = 15;
pub const TRAP_MOVES: usize = 4;
/// What each further move takes off a chance, as the model may be wrong about the way there.
pub const TRAP_DISCOUNT_PERCENT: i32 = 5;
/// Where a line ends: the chance in 1,024 of a later win at a score of 0, and the score that
/// makes that chance half as large again.
pub const TRAP_EVEN_CHANCE: i32 = 320;
pub const TRAP_HALF_SCORE: i32 = 40;
/// Chances fade to nothing over the last so many plies of the draw clock.
pub const TRAP_FADING_PLIES: i32 = 32;

/// From this depth, threads share out the moves of a node.
pub const SHARED_DEPTH: i32 = 3;
/// Under a node limit, a further thread joins for each so many nodes.
pub const NODES_PER_HELPER: u64 = 100_000;
