//! What the solver asks `morris-core` about the rules, some of it once and for all.

use std::ops::RangeInclusive;

use morris_core::Rules;
use morris_core::internal::bits::{self, POINTS, indices};
use morris_core::internal::{self, MIN_MEN, State, move_bits, movegen};

use super::pext::InstructionSet;

pub struct CubeRules {
    pub cpu: InstructionSet,
    pub rules: Rules,
    pub spokes: u32,
    mills: Vec<u32>,
    /// For each point, the other two of each mill through it.
    partners: [Vec<u32>; POINTS as usize],
}

/// A move of ours, as if they had no men in its way.
#[derive(Clone, Copy)]
pub struct OurMove {
    pub men_after: u32,
    pub is_placement: bool,
    /// The men that it takes, if they can be taken.
    pub captures: u8,
}

impl CubeRules {
    pub fn new(rules: Rules, cpu: InstructionSet) -> Self {
        let spokes = internal::spokes(&rules);
        let mills: Vec<u32> = bits::mill_lines(spokes).collect();
        let partners = std::array::from_fn(|point| {
            let through = mills.iter().filter(|&mill| mill >> point & 1 != 0);
            through.map(|mill| mill ^ 1 << point).collect()
        });
        Self { cpu, rules, spokes, mills, partners }
    }

    /// The mills that lie within `points`.
    pub fn mills_within(&self, points: u32) -> impl Iterator<Item = u32> {
        self.mills.iter().copied().filter(move |mill| mill & !points == 0)
    }

    /// For each mill through the one point of `man`, its other two points.
    pub fn partners(&self, man: u32) -> &[u32] {
        &self.partners[man.trailing_zeros() as usize]
    }

    /// The men that a move takes which brings one of `men` to the one point of `arrival`.
    pub fn captures(&self, men: u32, arrival: u32) -> u8 {
        let mills = self.partners(arrival).iter().filter(|&pair| pair & !men == 0).count();
        mills.min(if self.rules.double_capture() { 2 } else { 1 }) as u8
    }

    /// The most men that a move takes which ends within `men`.
    pub fn most_captures(&self, men: u32) -> u8 {
        let in_mills = indices(bits::in_mills(men, self.spokes));
        in_mills.map(|point| self.captures(men, 1 << point)).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn takeable(&self, men: u32) -> u32 {
        movegen::takeable(men, &self.rules)
    }

    /// Whether a man outside a mill is taken before one in it.
    pub fn mills_protect(&self) -> bool {
        let mill = self.mills[0];
        let loose = 1 << mill.trailing_ones();
        self.takeable(mill | loose) == loose
    }

    /// Whether a mill can find nothing to take among so many men, and so be a quiet move.
    pub fn may_all_be_safe(&self, men: u32) -> bool {
        men == 0 || self.takeable(self.mills[0]) == 0
    }

    /// The men that a side with this hand can have on the board while the game goes on.
    pub fn undecided_sizes(&self, hand: u32) -> RangeInclusive<u32> {
        MIN_MEN.saturating_sub(hand)..=self.rules.men() - hand
    }

    pub fn is_blocked(&self, men: u32, hand: u32, opponent: u32) -> bool {
        movegen::is_blocked(State::new(men, opponent, hand, 0), &self.rules)
    }

    pub fn may_move(&self, hand: u32) -> bool {
        movegen::may_move(State::new(0, 0, hand, 0), &self.rules)
    }

    /// The men on the board with which a side flies, if it can with this hand.
    pub fn flying_men(&self, hand: u32) -> Option<u32> {
        let flies = |men: &u32| movegen::flies(State::new((1 << men) - 1, 0, hand, 0), &self.rules);
        (0..=MIN_MEN).find(flies)
    }

    pub fn for_each_move(&self, men: u32, hand: u32, visit: &mut dyn FnMut(OurMove)) {
        movegen::for_each_move(State::new(men, 0, hand, 0), &self.rules, |mv| {
            let (origin, arrival, _) = move_bits(mv);
            let men_after = men ^ origin ^ arrival;
            let captures = self.captures(men_after, arrival);
            visit(OurMove { men_after, is_placement: origin == 0, captures });
        });
    }
}
