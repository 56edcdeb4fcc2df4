//! What a run makes of the files that it starts from.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use morris_core::internal::RulesKey;
use morris_core::{Position, Rules};
use morris_engine::internal::network::file::{Contents, NetworkFile};
use morris_engine::internal::network::model::{Layers, Model};
use morris_engine::{Engine, NetworkError};

const STANDARD: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../morris-engine/networks/nine/nine.nnue");

fn rewrite(folder: &Path, arguments: &[&str]) -> Output {
    let mut trainer = Command::new(env!("CARGO_BIN_EXE_morris-train"));
    trainer.current_dir(folder).args(["--rounds", "0", "--out", "new.nnue"]).args(arguments);
    trainer.output().unwrap()
}

#[test]
fn a_file_that_is_not_trained_keeps_its_large_network_and_its_book() {
    let folder = tempfile::tempdir().unwrap();
    assert!(rewrite(folder.path(), &["--from", STANDARD]).status.success());
    assert!(fs::read(folder.path().join("new.nnue")).unwrap() == fs::read(STANDARD).unwrap());
}

#[test]
fn a_file_that_borrows_rows_which_are_not_built_in_can_be_joined_with_their_lender() {
    let standard = NetworkFile::read(&fs::read(STANDARD).unwrap()).unwrap();
    let model = standard.model(standard.rows().unwrap());
    let mut rows = model.small.rows.to_vec();
    rows.reverse();
    let small = Layers { rows: rows[..].try_into().unwrap(), ..model.small };
    let key = RulesKey::of(&Rules::default().with_flying(false));
    let contents = Contents::new(key, Model { small, large: None, ..model });
    let borrower = Contents { shares_rows: true, ..contents }.to_bytes();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lender.nnue"), contents.to_bytes()).unwrap();
    fs::write(folder.path().join("borrower.nnue"), &borrower).unwrap();

    assert_eq!(Engine::new().load_network(&borrower), Err(NetworkError::MissingPatterns));
    let refusal = rewrite(folder.path(), &["--from", "borrower.nnue"]).stderr;
    let refusal = String::from_utf8(refusal).unwrap();
    assert!(refusal.contains("borrower.nnue") && refusal.contains("--lender"), "{refusal}");

    rewrite(folder.path(), &["--from", "borrower.nnue", "--lender", "lender.nnue"]);
    let (joined, mut engine) = (fs::read(folder.path().join("new.nnue")).unwrap(), Engine::new());
    assert!(joined == contents.to_bytes());
    engine.load_network(&joined).unwrap();
    let start = Position::new(key.rules());
    assert_ne!(engine.evaluate(&start), Engine::new().evaluate(&start));
}

#[test]
fn training_from_a_file_of_other_rules_learns_the_standard_ones() {
    let folder = tempfile::tempdir().unwrap();
    let lasker = STANDARD.replace("nine/nine", "lasker/lasker");
    let mut trainer = Command::new(env!("CARGO_BIN_EXE_morris-train"));
    trainer.current_dir(&folder).args(["--from", &lasker, "--book", "4", "--out", "new.nnue"]);
    // Under Lasker's rules, the book would be refused before the tables are missed.
    let refusal = String::from_utf8(trainer.output().unwrap().stderr).unwrap();
    assert!(refusal.contains("need --tables"), "{refusal}");
}
