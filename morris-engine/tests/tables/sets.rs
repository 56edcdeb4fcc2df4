//! Several rule sets in one folder, and sets that lack or mix files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use morris_core::Position;
use morris_engine::Control;
use morris_engine::tables::{Coverage, Solver, TableError, Tables, Thoroughness, Verification};

const GAME: &str = "nine men=3 flying=off";
const PLACING: &str = "nine_men=3_flying=off";

fn solver(dir: &Path, rules: &str) -> Solver {
    Solver::new(dir).with_rules(rules.parse().unwrap())
}

fn verify(dir: &Path) -> Verification {
    let tables = Tables::open(dir).unwrap();
    tables.verify_for(GAME.parse().unwrap(), Thoroughness::Sample, &Control::new(), |_| {})
}

fn faults(dir: &Path) -> Vec<String> {
    verify(dir).faults.iter().map(TableError::to_string).collect()
}

/// The files of every set, by their paths within `dir`.
fn contents(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = |dir: &Path| fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let files = paths(dir).filter(|path| path.is_dir()).flat_map(|set| paths(&set));
    files.map(|path| (path.strip_prefix(dir).unwrap().into(), fs::read(&path).unwrap())).collect()
}

#[test]
fn sets_share_a_moving_phase() {
    let dir = tempfile::tempdir().unwrap();
    solver(dir.path(), GAME).solve().unwrap();
    let mut written = Vec::new();
    let lasker = solver(dir.path(), "lasker men=3 flying=off").with_values_only(true);
    lasker
        .solve_with(&Control::new(), |progress| written.push(progress.file().to_owned()))
        .unwrap();
    assert!(written.len() == 15 && !written.concat().contains("moving"), "{written:?}");
    assert_eq!(lasker.estimate().unwrap().disk_bytes(), 0);

    let tables = Tables::open(&dir).unwrap();
    let start = |rules: &str| tables.coverage(&Position::new(rules.parse().unwrap()));
    assert_eq!(start(GAME), Coverage::Exact);
    assert_eq!(start("nine flying=off"), Coverage::Partial);
    for rules in ["nine", "nine flying=off double-capture=on"] {
        assert_eq!(start(rules), Coverage::OtherRules(rules.parse().unwrap()));
    }
    assert_eq!(
        tables.extent("lasker men=3 flying=off".parse().unwrap()),
        "values for the whole game, distances for the moving phase up to 3 men a side"
    );
}

#[test]
fn double_capture_has_a_moving_phase_of_its_own_only_with_diagonals() {
    for (variant, is_shared) in [("nine", true), ("twelve", false)] {
        let dir = tempfile::tempdir().unwrap();
        solver(dir.path(), variant).with_max_men(3).solve().unwrap();
        let double = solver(dir.path(), &format!("{variant} double-capture=on")).with_max_men(3);
        assert_eq!(double.estimate().unwrap().disk_bytes() == 0, is_shared, "{variant}");
    }
}

#[test]
fn any_files_that_are_lost_come_back_the_same() {
    let mut random = fastrand::Rng::with_seed(1);
    for rules in ["nine men=4 flying=off double-capture=on", "lasker men=3 flying=off"] {
        let dir = tempfile::tempdir().unwrap();
        let solver = solver(dir.path(), rules).with_draw_limit(5);
        solver.solve().unwrap();
        let whole = contents(dir.path());
        for _ in 0..3 {
            let lost = whole.keys().filter(|_| random.u8(..3) == 0);
            lost.for_each(|path| fs::remove_file(dir.path().join(path)).unwrap());
            solver.solve().unwrap();
            assert!(contents(dir.path()) == whole, "{rules}");
        }
    }
}

#[test]
fn a_gap_is_a_fault_and_a_missing_end_is_named() {
    let dir = tempfile::tempdir().unwrap();
    solver(dir.path(), GAME).solve().unwrap();
    assert_eq!(verify(dir.path()).unfinished, None);
    let remove = |name| fs::remove_file(dir.path().join(PLACING).join(name)).unwrap();
    remove("placing-06.cursed");
    let result = verify(dir.path());
    assert!(result.faults.is_empty() && result.unfinished.unwrap().ends_with("placing-06.cursed"));
    remove("placing-03.wins");
    assert!(matches!(&faults(dir.path())[..], [gap] if gap.contains("placing-03.wins is missing")));
}

#[test]
fn a_stray_file_takes_the_blame() {
    let (dir, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    solver(dir.path(), GAME).solve().unwrap();
    solver(other.path(), GAME).with_draw_limit(7).solve().unwrap();
    let (before, stray) = (Tables::open(&dir).unwrap(), "nine_flying=off/moving-3-3.plies");
    fs::copy(other.path().join(stray), dir.path().join(stray)).unwrap();
    let faults = faults(dir.path());
    assert!(
        matches!(&faults[..], [fault] if fault.contains("3-3.plies") && fault.contains("of 7"))
    );

    let won = "WW.W..../B.B...B./........ w 0 0 0 30";
    let coverage = before.coverage(&Position::parse(won, GAME.parse().unwrap()).unwrap());
    assert!(coverage.to_string().contains("replaced"), "{coverage}");

    let moved = dir.path().join("moving-3-3.wins");
    fs::copy(dir.path().join("nine_flying=off/moving-3-3.wins"), moved).unwrap();
    let result = Tables::open(&dir).unwrap().verify(Thoroughness::Sample, |_| {});
    assert!(result.faults[0].to_string().contains("other rules"), "{result:?}");
}

#[test]
fn a_set_is_whole_only_for_the_draw_limit_that_it_was_solved_for() {
    let dir = tempfile::tempdir().unwrap();
    solver(dir.path(), GAME).with_draw_limit(7).solve().unwrap();
    let tables = Tables::open(&dir).unwrap();
    let rules = |limit: &str| format!("{GAME} draw-limit={limit}").parse().unwrap();
    assert_eq!(tables.extent(rules("7")), "the whole game");
    assert_eq!(tables.extent(rules("30")), "nothing for a draw limit of 30 plies");
    for limit in ["100", "none"] {
        assert!(tables.extent(rules(limit)).contains("values only"), "{limit}");
    }
    assert!(tables.to_string().contains("the whole game, with a draw limit of 7 plies"));
    let result = tables.verify_for(rules("30"), Thoroughness::Sample, &Control::new(), |_| {});
    assert!(result.faults[0].to_string().ends_with("of 7 plies, not 30"), "{result:?}");
}
