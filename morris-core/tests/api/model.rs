//! The rules again, written for plainness: an array of men, and lines spelled out by name.

use std::collections::BTreeSet;

use morris_core::{Color, MillProtection, Move, Point, Position, Rules, Variant};

const LINES: &str = "a7 d7 g7,b6 d6 f6,c5 d5 e5,a4 b4 c4,e4 f4 g4,c3 d3 e3,b2 d2 f2,a1 d1 g1,\
                     a1 a4 a7,b2 b4 b6,c3 c4 c5,d1 d2 d3,d5 d6 d7,e3 e4 e5,f2 f4 f6,g1 g4 g7";
const DIAGONALS: &str = "a7 b6 c5,g7 f6 e5,a1 b2 c3,g1 f2 e3";

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    rules: Rules,
    lines: Vec<[Point; 3]>,
    grid: [[Option<Color>; 7]; 7],
    hands: [u32; 2],
    /// For each side, the way back into a mill that it has just left for another.
    barred: [Option<Move>; 2],
    mover: Color,
    clock: u32,
    move_number: u32,
}

impl Model {
    pub fn of(position: &Position) -> Self {
        let rules = position.rules();
        let names = LINES.split(',').chain(DIAGONALS.split(',').filter(|_| rules.diagonals()));
        let point = |line: &str, index: usize| line[3 * index..][..2].parse().unwrap();
        let mut model = Self {
            rules,
            lines: names.map(|line| [0, 1, 2].map(|index| point(line, index))).collect(),
            grid: Default::default(),
            hands: [Color::White, Color::Black].map(|color| position.in_hand(color)),
            barred: [Color::White, Color::Black].map(|color| position.barred_move(color)),
            mover: position.side_to_move(),
            clock: position.quiet_plies(),
            move_number: position.move_number(),
        };
        for point in model.holding(None) {
            model.set(point, position.man_at(point));
        }
        model
    }

    fn get(&self, point: Point) -> Option<Color> {
        self.grid[usize::from(point.file())][usize::from(point.rank())]
    }

    fn set(&mut self, point: Point, man: Option<Color>) {
        self.grid[usize::from(point.file())][usize::from(point.rank())] = man;
    }

    /// The eight rows hold each point once.
    fn holding(&self, man: Option<Color>) -> Vec<Point> {
        self.lines[..8].iter().flatten().copied().filter(|&point| self.get(point) == man).collect()
    }

    fn total(&self, color: Color) -> usize {
        self.holding(Some(color)).len() + self.hands[color as usize] as usize
    }

    pub fn mills_through(&self, point: Point) -> usize {
        let is_mill = |line: &&[Point; 3]| line.iter().all(|&p| self.get(p) == self.get(point));
        self.lines.iter().filter(|line| line.contains(&point)).filter(is_mill).count()
    }

    fn adjacent(&self, from: Point, to: Point) -> bool {
        let mut steps = self.lines.iter().flat_map(|line| line.windows(2));
        steps.any(|step| step == [from, to] || step == [to, from])
    }

    fn takeable(&self) -> Vec<Point> {
        let all = self.holding(Some(!self.mover));
        let loose: Vec<Point> =
            all.iter().copied().filter(|&p| self.mills_through(p) == 0).collect();
        match self.rules.mill_protection() {
            MillProtection::Never => all,
            MillProtection::UnlessAllInMills if loose.is_empty() => all,
            _ => loose,
        }
    }

    fn paths(&self) -> Vec<Move> {
        let hand = self.hands[self.mover as usize];
        let may_shift = hand == 0 || self.rules.variant() == Variant::Lasker;
        let flies = self.rules.flying() && self.total(self.mover) == 3;
        let mut paths = Vec::new();
        for to in self.holding(None) {
            paths.extend((hand > 0).then(|| Move::place(to)));
            for from in self.holding(Some(self.mover)) {
                if may_shift && (flies || self.adjacent(from, to)) {
                    paths.push(Move::shift(from, to));
                }
            }
        }
        paths.retain(|&path| self.barred[self.mover as usize] != Some(path));
        paths
    }

    /// Makes a move, whole or not, without passing the turn.
    fn with(&self, mv: Move) -> Self {
        let mut next = self.clone();
        match mv.origin() {
            Some(origin) => next.set(origin, None),
            None => next.hands[self.mover as usize] -= 1,
        }
        next.set(mv.destination(), Some(self.mover));
        mv.captures_in_order().for_each(|victim| next.set(victim, None));
        next
    }

    /// Every legal move, a double capture once for each order that is legal.
    pub fn moves(&self) -> Vec<Move> {
        if self.total(Color::White) < 3 || self.total(Color::Black) < 3 {
            return Vec::new();
        }
        let mut moves = Vec::new();
        for path in self.paths() {
            let placed = self.with(path);
            let mills = placed.mills_through(path.destination());
            let firsts = if mills > 0 { placed.takeable() } else { Vec::new() };
            moves.extend(firsts.is_empty().then_some(path));
            for first in firsts {
                let twice = mills > 1 && self.rules.double_capture();
                let seconds = if twice { self.with(path.taking(first)).takeable() } else { vec![] };
                moves.extend(seconds.is_empty().then(|| path.taking(first)));
                moves.extend(seconds.into_iter().map(|second| path.taking_both(first, second)));
            }
        }
        moves
    }

    pub fn spellings(&self) -> BTreeSet<String> {
        self.moves().iter().map(Move::to_string).collect()
    }

    pub fn after(&self, mv: Move) -> Self {
        let is_quiet = mv.origin().is_some() && !mv.is_capture();
        let to = mv.destination();
        let left = mv.origin().filter(|&from| self.mills_through(from) > 0);
        let closes = self.with(mv).mills_through(to) > 0;
        let mut next = Self {
            mover: !self.mover,
            clock: if is_quiet { self.clock + 1 } else { 0 },
            move_number: self.move_number + u32::from(self.mover == Color::Black),
            ..self.with(mv)
        };
        next.barred[self.mover as usize] =
            left.filter(|_| closes && !self.rules.mill_return()).map(|from| Move::shift(to, from));
        let waiting = next.barred[next.mover as usize].take();
        next.barred[next.mover as usize] = waiting.filter(|back| {
            next.paths().contains(back) && next.with(*back).mills_through(back.destination()) > 0
        });
        next
    }

    pub fn draw_limit(&self) -> Option<u32> {
        let is_endgame = self.total(Color::White) <= 3 || self.total(Color::Black) <= 3;
        self.rules.endgame_draw_limit().filter(|_| is_endgame).or(self.rules.draw_limit())
    }

    pub fn outcome(&self) -> Option<String> {
        let loss_for = |color| if color == Color::White { "0-1" } else { "1-0" };
        if let Some(loser) = [self.mover, !self.mover].into_iter().find(|&c| self.total(c) < 3) {
            Some(format!("{} two-men", loss_for(loser)))
        } else if self.holding(None).is_empty() && self.rules.variant() == Variant::Morabaraba {
            Some("1/2-1/2 full-board".into())
        } else {
            self.paths().is_empty().then(|| format!("{} blocked", loss_for(self.mover)))
        }
    }
}
