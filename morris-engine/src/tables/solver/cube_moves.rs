//! Lifts or places one of their men in every subset of a cube at once.
//!
//! That adds the same amount to the number of each subset, so it is a shift under a mask.

use morris_core::internal::bits::{self, indices};
use morris_core::internal::cpu::{Cpu, Portable};

use super::bits256::{Bits256, VECTOR_VARS, WORD_VARS};
use super::cube::{Cube, PaddedCube, bit, clear_bit, list_unions, set_bit, subset_of};
use super::cube_rules::CubeRules;
use super::pext::on_cpu;

/// The most mills that pass through one point.
const MAX_MILLS: usize = 3;

/// A change to their men, and the subsets that it applies to. All are sets of points.
#[derive(Clone, Copy, Default)]
struct Change<'a> {
    /// The point that a man leaves, if any.
    lifted: u32,
    /// The point that a man reaches, if any.
    placed: u32,
    /// It applies only where they also hold these.
    holding: u32,
    /// It does not apply where they hold one of these pairs, the lifted man aside.
    unless: &'a [u32],
}

/// A pair of [`Change::unless`] that does not lie within one vector.
#[derive(Clone, Copy)]
struct Exception {
    /// Its variables beyond the vector.
    far: usize,
    /// The subsets that are left, by whether the far variables are held.
    spared: [Bits256; 2],
}

/// Wherever `change` applies, combines the bit of `out` with that of `source` after the change:
/// by AND if `EVERY`, else by OR.
fn apply<const EVERY: bool>(
    rules: &CubeRules,
    free: u32,
    change: Change,
    source: &PaddedCube,
    out: &mut Cube,
) {
    on_cpu!(rules.cpu, |cpu| {
        let (lifted, placed) =
            (subset_of(cpu, change.lifted, free), subset_of(cpu, change.placed, free));
        let required = subset_of(cpu, change.holding, free) | lifted;
        let mut applies = Bits256::holding(required);
        if !placed.is_multiple_of(1 << VECTOR_VARS) {
            applies = applies & !Bits256::holding(placed);
        }
        let mut exceptions = [Exception { far: 0, spared: [Bits256::ALL; 2] }; MAX_MILLS];
        let mut count = 0;
        for &pair in change.unless {
            if pair & (change.lifted | !free) == 0 {
                let vars = subset_of(cpu, pair, free);
                let (far, spared) = ((vars & !required) >> VECTOR_VARS, !Bits256::holding(vars));
                if far == 0 {
                    applies = applies & spared;
                } else {
                    (exceptions[count].far, exceptions[count].spared[1]) = (far, spared);
                    count += 1;
                }
            }
        }
        let first = required >> VECTOR_VARS;
        let varying = (out.len() - 1) & !((required | placed) >> VECTOR_VARS);
        let first_word =
            (4 * first + (placed >> WORD_VARS)) as isize - (lifted >> WORD_VARS) as isize;
        let shift = Shift { applies, varying, down: placed % 64, up: lifted % 64 };
        let (source, out) = (source.starting_at_word(first_word), &mut out[first..]);
        match count {
            0 => shift.run::<EVERY, 0>(&exceptions, source, out),
            1 => shift.run::<EVERY, 1>(&exceptions, source, out),
            _ => shift.run::<EVERY, MAX_MILLS>(&exceptions, source, out),
        }
    });
}

/// The inner loop of [`apply`].
#[derive(Clone, Copy)]
struct Shift {
    applies: Bits256,
    /// The far variables that the change leaves open.
    varying: usize,
    down: usize,
    up: usize,
}

impl Shift {
    #[inline(always)]
    fn run<const EVERY: bool, const EXCEPTIONS: usize>(
        self,
        exceptions: &[Exception; MAX_MILLS],
        source: &[[u64; 4]],
        out: &mut Cube,
    ) {
        let (source, out, mut at) = (&source[..=self.varying], &mut out[..=self.varying], 0usize);
        loop {
            let mut mask = self.applies;
            for Exception { far, spared } in &exceptions[..EXCEPTIONS] {
                mask = mask & spared[usize::from(far & !at == 0)];
            }
            let after = Bits256(source[at]) >> self.down << self.up;
            out[at] = if EVERY { out[at] & !(mask & !after) } else { out[at] | mask & after };
            // The next larger number made of the varying bits.
            at = at.wrapping_sub(self.varying) & self.varying;
            if at == 0 {
                return;
            }
        }
    }
}

/// Their moves against one class of our men. Each method clears the subsets from which some move
/// leads to a position that we do not win. A move's `origin` is empty if it is a placement.
#[derive(Clone, Copy)]
pub struct TheirMoves<'a> {
    pub rules: &'a CubeRules,
    pub free: u32,
    /// False if none of our men can be taken, so that a mill is a quiet move.
    pub can_capture: bool,
}

/// What we win once they have taken the best man of ours, and the best two.
#[derive(Default)]
pub struct WinsAfterCaptures(pub [PaddedCube; 2]);

impl<'a> TheirMoves<'a> {
    pub fn new(rules: &'a CubeRules, men: u32) -> Self {
        Self { rules, free: bits::ALL ^ men, can_capture: rules.takeable(men) != 0 }
    }

    /// Visits the origin and the arrival of each slide.
    pub fn for_each_slide(self, mut visit: impl FnMut(u32, u32)) {
        for arrival in indices(self.free) {
            for origin in indices(bits::neighbours(1 << arrival, self.rules.spokes) & self.free) {
                visit(1 << origin, 1 << arrival);
            }
        }
    }

    fn capturing_pairs(self, arrival: u32) -> &'a [u32] {
        if self.can_capture { self.rules.partners(arrival) } else { &[] }
    }

    pub fn try_quiet_move(self, origin: u32, arrival: u32, wins: &PaddedCube, lost: &mut Cube) {
        let unless = self.capturing_pairs(arrival);
        let change = Change { lifted: origin, placed: arrival, holding: 0, unless };
        apply::<true>(self.rules, self.free, change, wins, lost);
    }

    pub fn try_capture(self, origin: u32, arrival: u32, wins: &WinsAfterCaptures, lost: &mut Cube) {
        let (pairs, [once, twice]) = (self.capturing_pairs(arrival), &wins.0);
        let is_open = |pair: u32| pair & (origin | !self.free) == 0;
        let change = Change { lifted: origin, placed: arrival, ..Change::default() };
        for (nth, &holding) in pairs.iter().enumerate().filter(|&(_, &pair)| is_open(pair)) {
            if !self.rules.rules.double_capture() {
                apply::<true>(self.rules, self.free, Change { holding, ..change }, once, lost);
                continue;
            }
            // An exception that no subset can meet stands in for the mill itself.
            let mut others = [!self.free; MAX_MILLS];
            others[..pairs.len()].copy_from_slice(pairs);
            others[nth] = !self.free;
            apply::<true>(
                self.rules,
                self.free,
                Change { holding, unless: &others, ..change },
                once,
                lost,
            );
            for &second in pairs[..nth].iter().filter(|&&pair| is_open(pair)) {
                let both = Change { holding: holding | second, ..change };
                apply::<true>(self.rules, self.free, both, twice, lost);
            }
        }
    }

    /// The captures of three flying men, who then form the mill by themselves.
    pub fn try_flying_captures(self, wins: &WinsAfterCaptures, lost: &mut Cube) {
        let subset = |points| subset_of(Portable, points, self.free);
        let mills = self.rules.mills_within(self.free);
        for mill in mills.filter(|&mill| self.can_capture && !bit(wins.0[0].cube(), subset(mill))) {
            for arrival in indices(mill) {
                for origin in indices(self.free ^ mill) {
                    clear_bit(lost, subset(mill ^ 1 << arrival ^ 1 << origin));
                }
            }
        }
    }
}

/// Takes one of their men in every subset of a cube.
#[derive(Default)]
pub struct OurCapture {
    losses: PaddedCube,
    mills: Vec<u32>,
    all_in_mills: Vec<u32>,
}

impl OurCapture {
    /// Sets in `wins` the subsets of up to `most` men in which our best capture leads into
    /// `losses`. A mill with nothing to take takes nothing.
    pub fn add(&mut self, rules: &CubeRules, free: u32, most: u32, losses: &Cube, wins: &mut Cube) {
        self.losses.copied_from(losses);
        let mills_protect = rules.mills_protect();
        for victim in indices(free).map(|point| 1 << point) {
            let unless = if mills_protect { rules.partners(victim) } else { &[] };
            let change = Change { lifted: victim, unless, ..Change::default() };
            apply::<false>(rules, free, change, &self.losses, wins);
        }
        // The few subsets with no man outside a mill are taken one by one.
        self.mills.clear();
        self.mills.extend(rules.mills_within(free));
        self.all_in_mills.clear();
        list_unions(0, &self.mills, most, &mut self.all_in_mills);
        let all_in_mills = &self.all_in_mills;
        on_cpu!(rules.cpu, |cpu| {
            for &them in all_in_mills {
                if capture_wins(cpu, rules, them, free, losses) {
                    set_bit(wins, subset_of(cpu, them, free));
                }
            }
        });
    }
}

/// Whether our best capture among `them` leads into `losses`.
#[inline(always)]
pub fn capture_wins(cpu: impl Cpu, rules: &CubeRules, them: u32, free: u32, losses: &Cube) -> bool {
    let victims = rules.takeable(them);
    let mut wins = victims == 0 && bit(losses, subset_of(cpu, them, free));
    for victim in indices(victims) {
        wins |= bit(losses, subset_of(cpu, them ^ 1 << victim, free));
    }
    wins
}
