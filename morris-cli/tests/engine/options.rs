use crate::support::*;

fn setting(options: &[(&str, &str)]) -> String {
    options.iter().map(|(name, value)| format!("setoption name {name} value {value}\n")).collect()
}

fn rules_after(input: String) -> String {
    let lines = script(input + "d\n");
    assert_eq!(lines.len(), 16, "{lines:?}");
    lines[14].clone()
}

#[test]
fn sending_every_declared_default_changes_nothing() {
    let lines = script("uci\n");
    assert!(lines[0].starts_with("id name Morris ") && lines[1].starts_with("id author "));
    assert_eq!(lines.last().unwrap(), "uciok");
    let defaults = lines.iter().filter_map(|line| {
        Some((line.strip_prefix("option name ")?.split_once(" type ")?.0, field(line, "default")))
    });
    let mut options: Vec<_> = defaults.collect();
    assert_eq!(options.len(), 20);
    options.push(("Variant", "twelve"));
    assert_eq!(rules_after(setting(&options)), "Rules: twelve");
}

#[test]
fn the_released_option_lines_stay_to_the_letter() {
    let released: Vec<_> = include_str!("data/options-v1.txt").lines().collect();
    assert_eq!(script("uci\n")[2..2 + released.len()], released);
}

#[test]
fn house_rules_hold_in_any_case_and_survive_a_change_of_variant() {
    let options = [
        ("MEN", "7"),
        ("diagonals", "on"),
        ("Flying", "False"),
        ("mill-protection", "never"),
        ("Double Capture", "true"),
        ("Repetition", "false"),
        ("DrawLimit", "0"),
        ("MillReturn", "false"),
        ("EndgameDrawLimit", "20"),
        ("variant", "LASKER"),
    ];
    let expected = "Rules: lasker men=7 diagonals=on flying=off mill-protection=never \
        double-capture=on mill-return=off repetition=off draw-limit=none endgame-draw-limit=20";
    assert_eq!(rules_after(setting(&options)), expected);
}

#[test]
fn new_rules_apply_to_the_position_already_given() {
    let input =
        format!("position startpos moves d6\n{}query fen\n", setting(&[("Variant", "twelve")]));
    assert_eq!(script(input), ["response ......../.W....../........ b 11 12 0 1"]);
}

#[test]
fn level_and_seed_choose_the_move_repeatably() {
    let first_move = |seed: &str| {
        let options =
            setting(&[("Level", "easy"), ("Seed", seed), ("Hash", "1"), ("Threads", "2")]);
        let lines = script(options + "go depth 9\n");
        assert_eq!(lines.len(), 2, "Easy looks one move ahead");
        lines[1].clone()
    };
    let moves = ["1", "2", "3", "4", "5", "1"].map(first_move);
    assert_eq!(moves[0], moves[5]);
    assert!(moves.iter().any(|mv| *mv != moves[0]));
}

#[test]
fn strength_overrides_the_level_until_it_is_0() {
    let depth = |options: &[(&str, &str)]| {
        let lines = script(setting(options) + "go depth 9\n");
        field(&lines[lines.len() - 2], "depth").parse::<u32>().unwrap()
    };
    assert!(depth(&[("Strength", "1")]) < 9);
    assert!(depth(&[("Strength", "10"), ("Level", "Easy")]) > 1);
    assert_eq!(depth(&[("Level", "Easy"), ("Strength", "10"), ("Strength", "0")]), 1);
    assert_error(&script(setting(&[("Strength", "11")]))[0], "from 0 to 10");
}

#[test]
fn the_figure_for_free_memory_can_be_overridden() {
    let set_hash = |free: &str| {
        let mut command = morris();
        command.env("MORRIS_FREE_MEMORY", free);
        Gui::of(command).ask("setoption name Hash value 20\nisready", "readyok").remove(0)
    };
    assert_eq!(set_hash("4"), "readyok", "the 16 MB in use count too");
    assert_error(&set_hash("3"), "19 MB that are free (MORRIS_FREE_MEMORY");
    assert_error(&set_hash("plenty"), "MORRIS_FREE_MEMORY takes a whole number");
}

#[test]
fn eval_file_loads_a_network_and_names_a_bad_one() {
    let dir = tempfile::tempdir().unwrap();
    let network = concat!(env!("CARGO_MANIFEST_DIR"), "/../morris-engine/networks/nine/nine.nnue");
    let bytes = std::fs::read(network).unwrap();
    std::fs::write(dir.path().join("cut.nnue"), &bytes[..bytes.len() / 2]).unwrap();
    std::fs::write(dir.path().join("text.nnue"), "weights").unwrap();
    let mut gui = Gui::of(command(dir.path(), ""));
    let mut set = |path: &str| gui.ask(&(setting(&[("EvalFile", path)]) + "isready"), "readyok");
    assert_eq!(set(network)[0], format!("info string network from {network}"));
    let other = network.replace("nine/nine", "lasker/lasker");
    assert!(set(&other)[0].ends_with(", for the rules lasker"));
    assert_error(&set("cut.nnue")[0], "damaged");
    assert_error(&set("text.nnue")[0], "not a Morris network");
    assert_error(&set("missing.nnue")[0], "missing.nnue");
    assert_eq!(set(""), ["readyok"]);
}

#[test]
fn move_overhead_shortens_a_clock_but_not_a_move_time() {
    let mut gui = Gui::new();
    gui.send(&setting(&[("move overhead", "60000")]));
    gui.ask("isready", "readyok");
    let started = std::time::Instant::now();
    gui.ask("go movetime 30", "bestmove");
    assert!(started.elapsed().as_millis() >= 30);
    let lines = gui.ask("ucinewgame\ngo wtime 60000 btime 60000", "bestmove");
    assert!(lines.len() <= 3, "{lines:?}");
}
