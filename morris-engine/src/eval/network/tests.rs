use std::collections::HashMap;

use bytemuck::{Zeroable, bytes_of_mut};
use fastrand::Rng;
use morris_core::internal::bits::SYMMETRIES;
use morris_core::internal::cpu::{Avx2, Portable};
use morris_core::internal::{RulesKey, State};
use morris_core::{Position, Rules};

use super::file::{Contents, NetworkError, NetworkFile};
use super::inputs::{Rings, StageMap};
use super::model::{LARGE, Layers, Model, Rows, SMALL, Stage};
use super::{NetworkSet, portable};

fn random_state(random: &mut Rng) -> State {
    let mut points: [u32; 24] = std::array::from_fn(|point| 1 << point);
    random.shuffle(&mut points);
    let (us, rest) = points.split_at(random.usize(3..=9));
    State::new(us.iter().sum(), rest[..random.usize(3..=9)].iter().sum(), 0, 0)
}

/// Random weights saturate and wrap wherever they can.
struct RandomWeights<const BLOCKS: usize>(Box<Rows<BLOCKS>>, Vec<Stage<BLOCKS>>);

impl<const BLOCKS: usize> RandomWeights<BLOCKS> {
    fn new(stages: usize) -> Self {
        let (mut rows, mut random) = (bytemuck::zeroed_box(), Rng::with_seed(2));
        random.fill(bytes_of_mut(&mut *rows));
        let mut stages = vec![Stage::zeroed(); stages];
        random.fill(bytemuck::cast_slice_mut(&mut stages));
        Self(rows, stages)
    }

    fn layers(&self) -> Layers<'_, BLOCKS> {
        Layers { rows: &self.0, stages: &self.1 }
    }

    fn assert_all_paths_agree(&self) {
        let (layers, mut random) = (self.layers(), Rng::with_seed(1));
        for stage in (0..layers.stages.len()).cycle().take(2000) {
            let state = random_state(&mut random);
            let expected = portable::outputs(state, layers.rows, &layers.stages[stage]);
            assert_eq!(layers.outputs(Portable, state, stage), expected);
            assert!(Avx2::detect().is_none_or(|cpu| layers.outputs(cpu, state, stage) == expected));
        }
    }
}

/// A file of random weights. One that shares its rows has no large network either.
fn random_file(rules: Rules, shares_rows: bool, book: &[u8]) -> Vec<u8> {
    let map = StageMap::new(&rules);
    let small = RandomWeights::new(map.stages());
    let large = (!shares_rows).then(|| RandomWeights::new(map.crowded().stages()));
    let model = Model { small: small.layers(), large: large.as_ref().map(|it| it.layers()), map };
    Contents { shares_rows, book, ..Contents::new(RulesKey::of(&rules), model) }.to_bytes()
}

#[test]
fn every_vector_path_gives_what_the_portable_one_does() {
    RandomWeights::<SMALL>::new(50).assert_all_paths_agree();
    RandomWeights::<LARGE>::new(50).assert_all_paths_agree();
}

#[test]
fn the_longest_rules_fit_the_header() {
    let house = "men=11 diagonals=off flying=off double-capture=on mill-protection=always";
    let rules: Rules = format!("morabaraba {house}").parse().unwrap();
    let file = NetworkFile::read(&random_file(rules, true, &[])).unwrap();
    assert_eq!(file.key, RulesKey::of(&rules));
}

#[test]
fn rings_are_equal_just_for_images_of_one_board() {
    let (mut random, mut classes) = (Rng::with_seed(3), HashMap::new());
    for state in (0..20_000).map(|_| random_state(&mut random)) {
        let images = (0..SYMMETRIES).map(|symmetry| state.transformed(symmetry));
        assert!(images.clone().all(|image| Rings::of(image) == Rings::of(state)));
        let class = images.min();
        assert_eq!(*classes.entry(Rings::of(state).rows()).or_insert(class), class);
    }
}

#[test]
fn a_damaged_file_is_refused_by_its_cause() {
    let whole = random_file(Rules::default(), true, &[]);
    let cause = |bytes: &[u8]| NetworkFile::read(bytes).err().map(|error| error.to_string());
    let altered = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        cause(&bytes).unwrap()
    };
    assert_eq!(cause(&whole), None);
    assert!(altered(0).contains("not a Morris network"));
    assert!(altered(8).contains("format 3"));
    assert!(altered(whole.len() - 1).contains("checksum"));
    assert!((0..128).all(|at| !altered(at).is_empty()));
    for length in [8, 127, 128, whole.len() - 1] {
        assert!(cause(&whole[..length]).unwrap().contains("not as long"));
    }
    let bad_book = random_file(Rules::default(), true, &[1; 200]);
    assert!(cause(&bad_book).unwrap().contains("opening book"));
}

#[test]
fn a_file_without_rows_borrows_those_of_one_loaded_before() {
    let [base, other] = ["twelve men=4", "lasker men=4"].map(|text| text.parse::<Rules>().unwrap());
    let write = |rules, shares_rows| random_file(rules, shares_rows, &[]);
    let mut networks = NetworkSet::default();
    assert_eq!(networks.load(&write(other, true)), Err(NetworkError::MissingPatterns));
    networks.load(&write(base, false)).unwrap();
    networks.load(&write(other, true)).unwrap();
    assert!(networks.network_for(&Position::new(other)).unwrap().is_for_these_rules);
    assert!(
        !networks.network_for(&Position::new(base.with_flying(false))).unwrap().is_for_these_rules
    );
}
