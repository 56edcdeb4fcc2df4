//! Damage, interruption and the stored format.

use std::fs;
use std::path::Path;

use morris_core::{Game, Position};
use morris_engine::tables::{Solver, TableError, Tables, Thoroughness};
use morris_engine::{Control, Engine, Limits};
use tempfile::TempDir;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");
const FORMAT_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-2");
const WINS: &str = "moving-3-3.wins";

fn position() -> Position {
    "W...B.../.W.....B/B...W... w 0 0 0 20".parse().unwrap()
}

fn altered(change: impl Fn(&mut Vec<u8>)) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    let mut bytes = fs::read(Path::new(FORMAT_1).join(WINS)).unwrap();
    change(&mut bytes);
    fs::write(dir.path().join(WINS), bytes).unwrap();
    dir
}

fn faults(dir: &TempDir) -> Vec<String> {
    let result = Tables::open(dir).unwrap().verify(Thoroughness::Sample, |_| {});
    result.faults.iter().map(TableError::to_string).collect()
}

#[test]
fn format_1_opens_whole() {
    let tables = Tables::open(FORMAT_1).unwrap();
    assert_eq!(tables.to_string(), "the moving phase up to 3 men a side");
    assert_eq!(tables.probe(&position()).unwrap(), crate::four_men().probe(&position()).unwrap());
    let result = tables.verify(Thoroughness::Full, |_| {});
    assert!(result.faults.is_empty() && result.positions == 158 * 1330, "{result:?}");
}

#[test]
fn format_2_opens_whole() {
    let tables = Tables::open(FORMAT_2).unwrap();
    assert!(tables.faults().is_empty());
    for (rules, files) in [("nine men=3 flying=off", 14), ("lasker men=3 flying=off", 6)] {
        let rules = rules.parse().unwrap();
        let result = tables.verify_for(rules, Thoroughness::Full, &Control::new(), |_| {});
        assert!(result.faults.is_empty() && result.files == files, "{result:?}");
        assert!(result.positions > 200_000, "{result:?}");
    }
}

#[test]
fn any_changed_byte_and_any_cut_is_named() {
    let length = fs::read(Path::new(FORMAT_1).join(WINS)).unwrap().len();
    for at in (0..200).chain((200..length).step_by(211)).chain([length - 1]) {
        for dir in [altered(|bytes| bytes[at] ^= 1), altered(|bytes| bytes.truncate(at))] {
            assert!(matches!(&faults(&dir)[..], [fault] if fault.contains(WINS)), "byte {at}");
        }
    }
}

#[test]
fn a_later_format_is_refused_and_not_overwritten() {
    let dir = altered(|bytes| {
        bytes[8] = 3;
        let checksum = crc32fast::hash(&bytes[..60]);
        bytes[60..64].copy_from_slice(&checksum.to_le_bytes());
    });
    assert!(faults(&dir)[0].contains("format 3"));
    assert!(matches!(
        Solver::new(&dir).with_max_men(3).solve(),
        Err(TableError::Incompatible { .. })
    ));
}

#[test]
fn the_engine_names_a_damaged_file_and_plays_on_and_a_solve_mends_it() {
    for dir in [altered(|bytes| bytes.truncate(500)), altered(|bytes| bytes[300..].fill(7))] {
        let mut engine = Engine::new();
        engine.set_tables(Some(Tables::open(&dir).unwrap()));
        let report = engine.search(&Game::from(position()), &Limits::new().with_depth(3));
        assert!(report.table_error().unwrap().contains(WINS));
        assert!(report.best_move().is_some());
        Solver::new(&dir).with_max_men(3).solve().unwrap();
        assert_eq!(faults(&dir), [""; 0]);
    }
}

#[test]
fn a_solve_stopped_after_every_file_ends_as_an_unbroken_one() {
    let (dir, whole) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let solver = |dir: &TempDir| Solver::new(dir).with_max_men(4).with_draw_limit(7);
    solver(&whole).solve().unwrap();
    let one_file = || {
        let (control, mut begun) = (Control::new(), 0);
        solver(&dir).solve_with(&control, |_| {
            begun += 1;
            if begun == 2 {
                control.stop();
            }
        })
    };
    for _ in 0..7 {
        assert!(matches!(one_file(), Err(TableError::Stopped)));
        assert_eq!(faults(&dir), [""; 0]);
    }
    one_file().unwrap();
    for entry in fs::read_dir(&whole).unwrap().map(Result::unwrap) {
        assert!(
            fs::read(entry.path()).unwrap()
                == fs::read(dir.path().join(entry.file_name())).unwrap()
        );
    }
    let other_limit = Solver::new(&dir).with_max_men(4).solve();
    assert!(other_limit.unwrap_err().to_string().contains("limit of 7"));
}

#[test]
fn two_solves_cannot_share_a_folder() {
    let dir = tempfile::tempdir().unwrap();
    let (solver, mut second) = (Solver::new(&dir).with_max_men(3), None);
    solver.solve_with(&Control::new(), |_| second = Some(solver.solve())).unwrap();
    assert!(matches!(second, Some(Err(TableError::Busy(_)))));
}
