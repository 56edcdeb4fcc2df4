//! `solve` and `tables`, and the engine beside damaged tables.

#![cfg(feature = "tables")]

use std::fs::{self, File};
#[cfg(unix)]
use std::process::{Command, Stdio};

use morris_core::Color;
use morris_engine::tables::Tables;
use tempfile::tempdir;

use crate::support::*;

const THREE_MEN: &str = "solve --tables t --max-men 3";

#[test]
fn a_solve_gives_the_published_counts_and_passes_verification() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, &format!("{THREE_MEN} --values-only")).ok();
    let counts = "mover\topponent\twins\tlosses\tdraws\n3\t3\t140621\t28736\t269\n";
    assert_eq!(run(dir, "tables stats --tables t").ok().stdout, counts);
    assert!(run(dir, THREE_MEN).ok().stdout.contains("the draw limit spoils 0 of"));
    assert_eq!(run(dir, "tables stats --tables t").ok().stdout, counts);
    assert!(run(dir, "tables verify --tables t --full").ok().stdout.starts_with("ok"));
}

#[test]
fn stats_give_shares_and_a_longest_win_that_can_be_played_out() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    let stats = "tables stats --tables t --shares --longest";
    let counts = "mover\topponent\twins\tlosses\tdraws\twin_percent\tloss_percent\tdraw_percent\t\
                  longest\tlongest_fen\n3\t3\t140621\t28736\t269\t82.90\t16.94\t0.16\t";
    run(dir, &format!("{THREE_MEN} --values-only")).ok();
    let values_only = run(dir, stats).ok();
    assert_eq!(values_only.stdout, format!("{counts}unknown\tunknown\n"));
    assert!(values_only.stderr.contains("values only"), "{}", values_only.stderr);

    run(dir, THREE_MEN).ok();
    let text = run(dir, stats).ok().stdout;
    let (plies, fen) = text.strip_prefix(counts).unwrap().trim_end().split_once('\t').unwrap();
    assert_eq!(plies, "25");
    let (tables, mut position) = (Tables::open(dir.join("t")).unwrap(), fen.parse().unwrap());
    for _ in 0..25 {
        let (best, _) = tables.rank_moves(&position).unwrap().unwrap()[0];
        position = position.after(best).unwrap();
    }
    assert_eq!(position.outcome().unwrap().winner(), Some(Color::White));
}

#[test]
fn stats_say_where_the_draw_limit_hides_the_longest_win() {
    let dir = tempdir().unwrap();
    run(dir.path(), &format!("{THREE_MEN} --draw-limit 8")).ok();
    for (limit, longest) in [("8", "\t269\t7\t"), ("none", "\t269\tunknown\tunknown\n")] {
        let words = format!("tables stats --tables t --longest --rule draw-limit={limit}");
        let stats = run(dir.path(), &words).ok();
        assert!(stats.stdout.contains(longest), "{}", stats.stdout);
        assert!(stats.stderr.contains("some wins of 3v3 are too slow"), "{}", stats.stderr);
    }
}

#[test]
fn damage_is_named_played_around_and_repaired() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, THREE_MEN).ok();
    let path = dir.join("t/moving-3-3.wins");
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    run(dir, "tables verify --tables t").assert_fails_with("moving-3-3.wins");

    let mut gui = Gui::of(command(dir, ""));
    gui.send("setoption name TablePath value t");
    let lines =
        gui.ask("position fen WW.W..../B.B...B./........ w 0 0 0 30\ngo depth 3", "bestmove");
    assert!(lines.iter().any(|line| line.contains("moving-3-3.wins")), "{lines:?}");
    assert!(lines.last().unwrap().starts_with("bestmove g4-g7x"), "{lines:?}");

    run(dir, THREE_MEN).ok();
    assert_eq!(fs::read(&path).unwrap(), whole);
}

#[test]
fn a_solve_that_cannot_start_says_why() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, "solve --tables t --max-men 2").assert_fails_with("from 3 to 9");
    run(dir, "solve --tables t --rule mill-return=off").assert_fails_with("mill-return");
    run(dir, "solve --tables t --rule draw-limit=300").assert_fails_with("from 1 to 255");
    run(dir, "solve --tables t --rule draw-limit=9 --draw-limit 8").assert_fails_with("disagree");
    run(dir, "solve").assert_fails_with("--tables DIR");
    run(dir, "tables stats --tables .").assert_fails_with("holds no tables");

    fs::create_dir(dir.join("t")).unwrap();
    let lock = File::create(dir.join("t/solve.lock")).unwrap();
    lock.lock().unwrap();
    run(dir, THREE_MEN).assert_fails_with("another solve");
}

#[test]
fn a_solve_gives_its_estimate_and_heeds_the_override_of_free_memory() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    let estimate = run(dir, "solve --tables t --variant lasker --estimate").ok().stdout;
    assert!(estimate.contains("GB of memory") && !dir.join("t").exists(), "{estimate}");
    let output = command(dir, THREE_MEN).env("MORRIS_FREE_MEMORY", "1").output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && stderr.contains("only 1 MB are free"), "{stderr}");
}

#[test]
fn the_rules_choose_among_the_sets_of_a_folder() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    run(dir, &format!("{THREE_MEN} --variant twelve")).ok();
    let stats = run(dir, "tables stats --tables t --variant morabaraba").ok().stdout;
    assert!(stats.contains("3\t3\t141204\t28422"), "{stats}");
    run(dir, "tables verify --tables t").assert_fails_with("no tables for `nine`");
    let whole = run(dir, "solve --tables t --rule men=3 --rule flying=off").ok().stdout;
    assert!(whole.contains("the whole game\nthe start position is a"), "{whole}");

    let verify = "tables verify --tables t --rule men=3 --rule flying=off";
    assert!(run(dir, verify).ok().stdout.starts_with("ok"));
    fs::remove_file(dir.join("t/nine_men=3_flying=off/placing-06.cursed")).unwrap();
    assert!(run(dir, verify).ok().stdout.starts_with("unfinished"));
    fs::remove_file(dir.join("t/nine_men=3_flying=off/placing-02.wins")).unwrap();
    run(dir, verify).assert_fails_with("placing-02.wins is missing");
    run(dir, "tables verify --tables t --variant twelve").ok();
}

#[cfg(unix)]
#[test]
fn tables_need_few_open_files() {
    let dir = tempdir().unwrap();
    run(dir.path(), "solve --tables t --rule men=3 --rule flying=off").ok();
    let mut limited = Command::new("sh");
    limited.current_dir(&dir).args(["-c", r#"ulimit -n 12 && exec "$0""#, MORRIS]);
    let mut gui = Gui::of(limited);
    gui.send("setoption name Men value 3\nsetoption name Flying value false");
    gui.send(&["setoption name TablePath value t"; 2].join("\n"));
    let lines = gui.ask("position startpos\nquery value", "response");
    assert!(!lines.concat().contains("error") && !lines.concat().contains("unknown"), "{lines:?}");
}

#[cfg(unix)]
#[test]
fn a_hang_up_does_not_end_a_solve_under_nohup() {
    let dir = tempdir().unwrap();
    let mut nohup = Command::new("nohup");
    nohup.current_dir(&dir).args([MORRIS, "solve", "--tables", "t", "--max-men", "4"]);
    let mut solve = Running(nohup.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_until(|| dir.path().join("t/solve.lock").exists());
    assert!(
        Command::new("kill").args(["-HUP", &solve.0.id().to_string()]).status().unwrap().success()
    );
    assert!(solve.exits_cleanly() && dir.path().join("t/moving-4-4.plies").exists());
}
