use std::collections::HashMap;

use bytemuck::{Zeroable, bytes_of_mut};
use fastrand::Rng;
use morris_core::internal::bits::SYMMETRIES;
use morris_core::internal::cpu::{Avx2, Portable};
use morris_core::internal::{RulesKey, State};
use morris_core::{Position, Rules};

use super::file::{self, NetworkError, NetworkFile};
use super::inputs::{Rings, StageMap};
use super::model::{Model, Rows, Stage};
use super::{NetworkSet, portable};

fn random_state(random: &mut Rng) -> State {
    let mut points: [u32; 24] = std::array::from_fn(|point| 1 << point);
    random.shuffle(&mut points);
    let (us, rest) = points.split_at(random.usize(3..=9));
    State::new(us.iter().sum(), rest[..random.usize(3..=9)].iter().sum(), 0, 0)
}

fn random_weights(rules: &Rules, seed: u64) -> (Box<Rows>, Vec<Stage>) {
    let (mut rows, mut random) = (bytemuck::zeroed_box::<Rows>(), Rng::with_seed(seed));
    random.fill(bytes_of_mut(&mut *rows));
    let mut stages = vec![Stage::zeroed(); StageMap::new(rules).stages()];
    random.fill(bytemuck::cast_slice_mut(&mut stages));
    (rows, stages)
}

/// Random weights saturate and wrap wherever they can.
#[test]
fn every_vector_path_gives_what_the_portable_one_does() {
    let (rules, mut random) = (Rules::default(), Rng::with_seed(1));
    let (rows, stages) = random_weights(&rules, 2);
    let model = Model { rows: &rows, stages: &stages, map: StageMap::new(&rules) };
    for state in (0..2000).map(|_| random_state(&mut random)) {
        let expected = portable::outputs(state, &rows, &stages[model.map.stage(state)]);
        assert_eq!(model.outputs(Portable, state), expected);
        assert!(Avx2::detect().is_none_or(|cpu| model.outputs(cpu, state) == expected));
    }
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
    let (rows, stages) = random_weights(&Rules::default(), 4);
    let whole = file::write(RulesKey::STANDARD, &rows, true, &stages, &[]);
    let cause = |bytes: &[u8]| NetworkFile::read(bytes).err().map(|error| error.to_string());
    let altered = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 2;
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
    let bad_book = file::write(RulesKey::STANDARD, &rows, true, &stages, &[1; 200]);
    assert!(cause(&bad_book).unwrap().contains("opening book"));
}

#[test]
fn a_file_without_rows_borrows_those_of_one_loaded_before() {
    let [base, other] = ["twelve men=4", "lasker men=4"].map(|text| text.parse::<Rules>().unwrap());
    let write = |rules, shares_rows| {
        let (rows, stages) = random_weights(&rules, 5);
        file::write(RulesKey::of(&rules), &rows, shares_rows, &stages, &[])
    };
    let mut networks = NetworkSet::default();
    assert_eq!(networks.load(&write(other, true)), Err(NetworkError::MissingPatterns));
    networks.load(&write(base, false)).unwrap();
    networks.load(&write(other, true)).unwrap();
    assert!(networks.network_for(&Position::new(other)).unwrap().is_for_these_rules);
    assert!(
        !networks.network_for(&Position::new(base.with_flying(false))).unwrap().is_for_these_rules
    );
}
