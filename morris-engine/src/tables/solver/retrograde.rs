//! Positions in which men move, for one number of our men, one number of theirs at a time.
//!
//! Captures and placements lead into finished tables. The quiet moves are then followed back ply
//! by ply, so the pass that finds a win is its distance.

use morris_core::internal::bits::{self, transform};
use rayon::prelude::*;

use super::attack::WinsBeforeCaptures;
use super::bits256::Bits256;
use super::buffer::Buffer;
use super::class_lists::{ClassLists, GROUP_CLASSES, ListGroup};
use super::cube::{Cube, Cubes, PaddedCube, bit, points_of, set_bit, subset_of, vectors_per_cube};
use super::cube_moves::TheirMoves;
use super::cube_rules::CubeRules;
use super::defence::{Defence, DefenceScratch};
use super::frontier::{self, Frontier, Lost};
use super::layer::{Layer, for_each_subset};
use super::permute::Permuter;
use super::pext::{on_cpu, ones, passing};
use crate::Control;
use crate::tables::error::TableError;
use crate::tables::format::index::{Class, classes};
use crate::tables::format::layout::Hands;

/// A slide or flight of ours into another class.
#[derive(Clone, Copy)]
struct Link {
    class: u32,
    /// Maps our men after the move onto that class.
    symmetry: u8,
    captures: u8,
}

/// The moves between the classes of one size.
pub struct MoveGraph<'a> {
    rules: &'a CubeRules,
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

    fn class_after(&self, link: &Link) -> Class {
        let number = link.class as usize;
        Class { number, free: bits::ALL ^ self.classes[number], symmetry: link.symmetry }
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
    lost: PaddedCube,
    reached: PaddedCube,
    new_wins: Vec<u32>,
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
                has_cubes: frontier::has_cubes(&lost),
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
            let pass = Pass {
                layer,
                lost: &earlier,
                has_cubes: frontier::has_cubes(&earlier),
                captures,
                plies: Some(plies),
                finds_losses,
            };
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
        let quiet_mills = graph.rules.may_all_be_safe(layer.slice.opponent);
        let cubes = wins.par_runs_mut(GROUP_CLASSES).zip(losses.par_runs_mut(GROUP_CLASSES));
        let groups = cubes.zip(distances.par_chunks_mut(GROUP_CLASSES * stride)).enumerate();
        let scratch = || (PassScratch::default(), Vec::new());
        let found =
            groups.map_init(scratch, |(scratch, buffer), (group, ((wins, losses), distances))| {
                ListGroup::build(size, group, buffer, |class, found| {
                    let nth = class % GROUP_CLASSES;
                    let (wins, losses) = (
                        &mut wins[nth * length..][..length],
                        &mut losses[nth * length..][..length],
                    );
                    if let Some(captures) = &pass.captures {
                        add_winning_captures(graph, class, layer, captures, wins, scratch);
                    }
                    let distances = &mut distances[nth * stride..][..stride];
                    let count =
                        pass.follow_back(graph, class, quiet_mills, wins, distances, scratch);
                    if pass.finds_losses && (count > 0 || pass.captures.is_some()) {
                        let moves = TheirMoves::new(graph.rules, graph.classes[class]);
                        let defence =
                            Defence { moves, layer, they_fly, wins, forced: forced.get(class) };
                        match pass.captures {
                            // The wins by a capture or a placement are new too, and in no list.
                            Some(_) => defence.sweep(losses, found, &mut scratch.defence),
                            None => defence.update(
                                &scratch.new_wins[..count],
                                losses,
                                found,
                                &mut scratch.defence,
                            ),
                        }
                    }
                })
            });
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
    let (cpu, free) = (graph.rules.cpu, bits::ALL ^ graph.classes[class]);
    let mut links = graph.links.get(class).iter().filter(|link| link.captures > 0).peekable();
    if links.peek().is_some() {
        let by_capture = scratch.reached.filled(wins.len(), Bits256::NONE);
        for link in links {
            let after = graph.class_after(link);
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
    /// Spares the later passes the search for cubes in `lost`.
    has_cubes: bool,
    /// In the first pass only.
    captures: Option<WinsBeforeCaptures>,
    /// The distance of the wins, where that is kept.
    plies: Option<u32>,
    finds_losses: bool,
}

impl Pass<'_> {
    /// Marks a class's new wins, writes them to the front of `scratch.new_wins` and counts them.
    /// With `quiet_mills`, a move that closes a mill may take nothing.
    fn follow_back(
        &self,
        graph: &MoveGraph,
        class: usize,
        quiet_mills: bool,
        wins: &mut Cube,
        distances: &mut [u8],
        scratch: &mut PassScratch,
    ) -> usize {
        let (rules, free) = (graph.rules, bits::ALL ^ graph.classes[class]);
        scratch.new_wins.resize(self.layer.slice.subsets() as usize, 0);
        let by_cubes = self.follow_cubes_back(graph, class, wins, scratch);
        let new_wins = &mut scratch.new_wins[..];
        on_cpu!(rules.cpu, |cpu| {
            let mut count = by_cubes;
            for link in graph.links.get(class) {
                let Lost::Few(lost) = Lost::read(self.lost.get(link.class as usize)) else {
                    continue;
                };
                if link.captures > 0 && !quiet_mills {
                    continue;
                }
                let back = bits::inverse(link.symmetry);
                for lost in lost.chunks(64) {
                    let is_new =
                        |them| (them & !free == 0) & !bit(wins, subset_of(cpu, them, free));
                    let new = match back {
                        0 => passing(lost, is_new),
                        _ => passing(lost, |them| is_new(transform(them, back))),
                    };
                    for nth in ones(new) {
                        let them = transform(lost[nth], back);
                        if link.captures == 0 || rules.takeable(them) == 0 {
                            set_bit(wins, subset_of(cpu, them, free));
                            new_wins[count] = them;
                            count += 1;
                        }
                    }
                }
            }
            if let Some(plies) = self.plies {
                for &them in &new_wins[..count] {
                    distances[self.layer.rank(subset_of(cpu, them, free))] = (plies - 1) as u8;
                }
            }
            count
        })
    }

    /// The part of [`follow_back`](Self::follow_back) for the classes that have many losses.
    fn follow_cubes_back(
        &self,
        graph: &MoveGraph,
        class: usize,
        wins: &mut Cube,
        scratch: &mut PassScratch,
    ) -> usize {
        let (cpu, free) = (graph.rules.cpu, bits::ALL ^ graph.classes[class]);
        let quiet_links = graph.links.get(class).iter().filter(|link| link.captures == 0);
        let cubes =
            quiet_links.filter_map(|link| match Lost::read(self.lost.get(link.class as usize)) {
                Lost::Many(bytes) => Some((graph.class_after(link), bytes)),
                Lost::Few(_) => None,
            });
        let mut cubes = cubes.peekable();
        if !self.has_cubes || cubes.peek().is_none() {
            return 0;
        }
        let PassScratch { permuter, lost, reached, new_wins, .. } = scratch;
        let reached = reached.filled(wins.len(), Bits256::NONE);
        for (after, bytes) in cubes {
            let lost = lost.resized(wins.len());
            bytemuck::cast_slice_mut(lost).copy_from_slice(bytes);
            permuter.or_into(cpu, lost, after, reached, free);
        }
        on_cpu!(cpu, |cpu| {
            for (won, new) in wins.iter_mut().zip(&mut *reached) {
                (*won, *new) = (*won | *new, *new & !*won);
            }
            frontier::list(cpu, reached, free, new_wins)
        })
    }
}
