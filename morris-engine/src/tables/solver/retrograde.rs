//! Positions in which men move, for one number of our men, one number of theirs at a time.
//!
//! Captures and placements lead into finished tables. The quiet moves are then followed back ply
//! by ply, so the pass that finds a win is its distance.

use morris_core::internal::bits;
use rayon::prelude::*;

use super::attack::WinsBeforeCaptures;
use super::bits256::Bits256;
use super::buffer::Buffer;
use super::class_lists::{ClassLists, GROUP_CLASSES, ListGroup};
use super::cube::{Cube, Cubes, PaddedCube, points_of, set_bit, subset_of, vectors_per_cube};
use super::cube_moves::TheirMoves;
use super::cube_rules::CubeRules;
use super::defence::{Defence, DefenceScratch};
use super::frontier::Frontier;
use super::layer::{Layer, for_each_subset};
use super::new_wins::NewWins;
use super::permute::Permuter;
use super::pext::on_cpu;
use crate::Control;
use crate::tables::error::TableError;
use crate::tables::format::index::{Class, classes};
use crate::tables::format::layout::Hands;

/// A slide or flight of ours into another class.
#[derive(Clone, Copy)]
pub struct Link {
    pub class: u32,
    /// Maps our men after the move onto that class.
    pub symmetry: u8,
    pub captures: u8,
}

/// The moves between the classes of one size.
pub struct MoveGraph<'a> {
    pub rules: &'a CubeRules,
    hands: Hands,
    classes: &'static [u32],
    links: ClassLists<Link>,
}

impl<'a> MoveGraph<'a> {
    pub fn new(rules: &'a CubeRules, hands: Hands, size: u32) -> Self {
        let classes = classes(size);
        let links = ClassLists::build(size, |(), class, links| {
            rules.for_each_move(classes[class], hands.mover, &mut |mv| {
                if !mv.is_placement {
                    let Class { number, symmetry, .. } = Class::of(mv.men_after);
                    links.push(Link { class: number as u32, symmetry, captures: mv.captures });
                }
            });
        });
        Self { rules, hands, classes, links }
    }

    pub fn links(&self, class: usize) -> &[Link] {
        self.links.get(class)
    }

    pub fn free(&self, class: usize) -> u32 {
        bits::ALL ^ self.classes[class]
    }

    pub fn class_after(&self, link: Link) -> Class {
        let number = link.class as usize;
        Class { number, free: self.free(number), symmetry: link.symmetry }
    }

    fn they_fly(&self, layer: &Layer) -> bool {
        self.rules.flying_men(self.hands.opponent) == Some(layer.slice.opponent)
    }
}

/// The cubes of one size, with or without a draw limit.
pub struct Retrograde<'a> {
    graph: &'a MoveGraph<'a>,
    pub wins: Cubes,
    pub losses: Cubes,
    /// Where all their captures and placements lose.
    forced: Cubes,
    /// What they lose with no quiet move, in all layers. Only distances need it.
    stuck: Option<Frontier>,
}

#[derive(Default)]
struct PassScratch {
    defence: DefenceScratch,
    permuter: Permuter,
    by_capture: PaddedCube,
}

impl<'a> Retrograde<'a> {
    /// Starts from the wins by a placement, and the games that are over.
    pub fn new(graph: &'a MoveGraph<'a>, wins: Cubes, losses: Cubes, forced: Cubes) -> Self {
        Self { graph, wins, losses, forced, stuck: None }
    }

    /// Finds a layer's losses from wins that came from a file.
    pub fn restore_losses(&mut self, layer: &Layer) {
        let Self { graph, wins, losses, forced, .. } = self;
        let they_fly = graph.they_fly(layer);
        losses.update(|(scratch, found): &mut (DefenceScratch, Vec<u32>), class, men, losses| {
            let (moves, wins, forced) =
                (TheirMoves::new(graph.rules, men), wins.get(class), forced.get(class));
            found.clear();
            Defence { moves, layer, they_fly, wins, forced }.sweep(losses, found, scratch);
        });
    }

    /// Takes over a layer that was solved under a draw limit, as all of it holds without one too.
    pub fn start_from(&mut self, limited: &Self, layer: &Layer) {
        let cpu = self.graph.rules.cpu;
        self.wins.update(|(), class, _, wins| layer.add(cpu, limited.wins.get(class), wins));
        self.losses
            .update(|(), class, _, losses| layer.add(cpu, limited.losses.get(class), losses));
    }

    /// Solves the next layer with no draw limit. `lost` has the known losses not yet followed back.
    pub fn solve(
        &mut self,
        layer: &Layer,
        mut lost: Frontier,
        control: &Control,
    ) -> Result<(), TableError> {
        let mut captures =
            Some(WinsBeforeCaptures::new(self.graph.rules, &self.losses, layer.slice.opponent)?);
        let mut no_distances = Buffer::zeroed(self.graph.classes.len())?;
        while captures.is_some() || !lost.is_empty() {
            let pass = Pass {
                layer,
                lost: &lost,
                captures: captures.take(),
                plies: None,
                finds_losses: true,
            };
            lost = self.run(&pass, &mut no_distances, control)?;
        }
        Ok(())
    }

    /// Solves the next layer under a draw limit. It returns each win's plies less one, by packed
    /// index, and the losses that the limit kept from being followed back.
    pub fn solve_within(
        &mut self,
        layer: &Layer,
        limit: u32,
        control: &Control,
    ) -> Result<(Buffer<u8>, Frontier), TableError> {
        let mut captures =
            Some(WinsBeforeCaptures::new(self.graph.rules, &self.losses, layer.slice.opponent)?);
        let mut distances = Buffer::zeroed(64 * layer.slice.words())?;
        let [mut earlier, mut later] = self.mark_stuck(layer);
        for plies in 1..=limit {
            if captures.is_none() && earlier.is_empty() && later.is_empty() {
                break;
            }
            let (captures, finds_losses) = (captures.take(), plies < limit);
            let pass = Pass { layer, lost: &earlier, captures, plies: Some(plies), finds_losses };
            let found = self.run(&pass, &mut distances, control)?;
            earlier = std::mem::replace(&mut later, found);
        }
        Ok((distances, earlier))
    }

    /// Marks and lists what they lose at once, being blocked, and in one ply, with no quiet move.
    fn mark_stuck(&mut self, layer: &Layer) -> [Frontier; 2] {
        let Self { graph, losses, forced, stuck, .. } = self;
        let (rules, men) = (graph.rules, layer.slice.opponent);
        if graph.they_fly(layer) && men > 0 {
            return [Frontier::EMPTY, Frontier::EMPTY];
        }
        let stuck = &*stuck.get_or_insert_with(|| list_stuck(graph, forced));
        let in_layer =
            |class| stuck.get(class).iter().copied().filter(|them| them.count_ones() == men);
        losses.update(|(), class, us, losses| {
            on_cpu!(rules.cpu, |cpu| in_layer(class)
                .for_each(|them| set_bit(losses, subset_of(cpu, them, bits::ALL ^ us))));
        });
        [true, false].map(|blocked| {
            Frontier::build(losses.size, |(), class, list| {
                let is_blocked =
                    |them| rules.is_blocked(them, graph.hands.opponent, graph.classes[class]);
                list.extend(in_layer(class).filter(|&them| is_blocked(them) == blocked));
            })
        })
    }

    fn run(
        &mut self,
        pass: &Pass,
        distances: &mut [u8],
        control: &Control,
    ) -> Result<Frontier, TableError> {
        if control.is_stopped() {
            return Err(TableError::Stopped);
        }
        let Self { graph, wins, losses, forced, .. } = self;
        let (graph, layer, size) = (*graph, pass.layer, wins.size);
        let (length, stride) = (vectors_per_cube(size), distances.len() / graph.classes.len());
        let they_fly = graph.they_fly(layer);
        let cubes = wins.par_runs_mut(GROUP_CLASSES).zip(losses.par_runs_mut(GROUP_CLASSES));
        let groups = cubes.zip(distances.par_chunks_mut(GROUP_CLASSES * stride)).enumerate();
        let scratch = || (PassScratch::default(), NewWins::default(), Vec::new());
        let found = groups.map_init(
            scratch,
            |(scratch, new_wins, buffer), (group, ((wins, losses), distances))| {
                ListGroup::build(size, group, buffer, |class, found| {
                    let nth = class % GROUP_CLASSES;
                    let (wins, losses) = (
                        &mut wins[nth * length..][..length],
                        &mut losses[nth * length..][..length],
                    );
                    if let Some(captures) = &pass.captures {
                        add_winning_captures(graph, class, layer, captures, wins, scratch);
                    }
                    let new_wins = new_wins.follow_back(graph, class, layer, pass.lost, wins);
                    if let Some(plies) = pass.plies.filter(|_| !new_wins.is_empty()) {
                        let (distances, free) = (&mut distances[nth * stride..], graph.free(class));
                        on_cpu!(graph.rules.cpu, |cpu| for &them in new_wins {
                            distances[layer.rank(subset_of(cpu, them, free))] = (plies - 1) as u8;
                        });
                    }
                    if pass.finds_losses && (!new_wins.is_empty() || pass.captures.is_some()) {
                        let moves = TheirMoves::new(graph.rules, graph.classes[class]);
                        let defence =
                            Defence { moves, layer, they_fly, wins, forced: forced.get(class) };
                        match pass.captures {
                            // The wins by a capture or a placement are new too, and in no list.
                            Some(_) => defence.sweep(losses, found, &mut scratch.defence),
                            None => defence.update(new_wins, losses, found, &mut scratch.defence),
                        }
                    }
                })
            },
        );
        Ok(ClassLists(found.collect()))
    }
}

/// Those of `forced` that have no quiet slide.
fn list_stuck(graph: &MoveGraph, forced: &Cubes) -> Frontier {
    let no_wins = vec![Bits256::NONE; vectors_per_cube(forced.size)];
    let sizes = graph.rules.undecided_sizes(graph.hands.opponent);
    Frontier::build(forced.size, |scratch: &mut DefenceScratch, class, list| {
        let moves = TheirMoves::new(graph.rules, graph.classes[class]);
        let (stuck, sizes) = (scratch.lost_by_slides(moves, forced.get(class), &no_wins), &sizes);
        on_cpu!(graph.rules.cpu, |cpu| {
            for (at, &vector) in stuck.iter().enumerate() {
                for_each_subset(
                    at,
                    vector,
                    #[inline(always)]
                    |subset| {
                        if sizes.contains(&subset.count_ones()) {
                            list.push(points_of(cpu, subset, moves.free));
                        }
                    },
                );
            }
        });
    })
}

fn add_winning_captures(
    graph: &MoveGraph,
    class: usize,
    layer: &Layer,
    captures: &WinsBeforeCaptures,
    wins: &mut Cube,
    scratch: &mut PassScratch,
) {
    let (cpu, free) = (graph.rules.cpu, graph.free(class));
    let mut links = graph.links.get(class).iter().filter(|link| link.captures > 0).peekable();
    if links.peek().is_some() {
        let by_capture = scratch.by_capture.filled(wins.len(), Bits256::NONE);
        for link in links {
            let after = graph.class_after(*link);
            scratch.permuter.or_into(
                cpu,
                captures.get(after.number, link.captures),
                after,
                by_capture,
                free,
            );
        }
        layer.add(cpu, by_capture, wins);
    }
}

/// Finds the wins that lead to `lost`, and from them the next losses.
struct Pass<'a> {
    layer: &'a Layer,
    lost: &'a Frontier,
    /// In the first pass only.
    captures: Option<WinsBeforeCaptures>,
    /// The distance of the wins, where that is kept.
    plies: Option<u32>,
    finds_losses: bool,
}
