use crate::support::*;

#[test]
fn a_refused_position_never_leaves_the_old_one_standing() {
    let cases: [(&[u8], _); _] = [
        (b"startpos moves d6 d6", "d6 at ply 2: d6 is occupied"),
        (b"startpos moves a7 b6 d7 d6 g7", "g7 closes a mill"),
        (b"startpos moves z9", "z9"),
        (b"startpos d6", "d6"),
        (b"fen WWW w 0 0 0 1", "WWW"),
        (b"fen ......../......../........ w 9 99999999999 0 1", "99999999999"),
        (b"", "startpos or fen"),
        (b"startpos moves \xff\xfe", "not UTF-8"),
    ];
    for (position, cause) in cases {
        let after =
            b"\ngo infinite\nquery fen\ngo perft 1\nd\nposition startpos moves\nquery p1turn";
        let lines = script([b"position startpos moves d6\nposition ", position, after].concat());
        assert_eq!(lines.len(), 8, "{lines:?}");
        [0, 1, 3, 5, 6].iter().for_each(|&line| assert_error(&lines[line], cause));
        assert_eq!(
            [&lines[2], &lines[4], &lines[7]],
            ["bestmove none", "response none", "response true"]
        );
    }
}

#[test]
fn a_malformed_go_gets_an_error_and_no_move() {
    for (go, cause) in [
        ("depth", "depth takes"),
        ("depth -1", "-1"),
        ("nodes 99999999999999999999999", "99999999999999999999999"),
        ("movetime 1e3", "1e3"),
        ("sideways", "sideways"),
        ("depth 1 searchmoves a7-d7", "a7-d7"),
        ("searchmoves depth 1", "no move"),
        ("btime 100", "wtime"),
    ] {
        let lines = script(format!("go {go}\n"));
        assert_error(&lines[0], cause);
        assert_eq!(lines[1..], ["bestmove none"]);
    }
}

#[test]
fn the_largest_numbers_are_only_limits() {
    let most = u64::MAX;
    let go = format!(
        "go nodes 99 depth {most} movetime {most} wtime {most} winc {most} movestogo {most}"
    );
    let lines = replies(go);
    assert!(lines.len() == 1 && lines[0] != "bestmove none", "{lines:?}");
}

#[test]
fn any_other_bad_line_gets_one_error_and_the_process_lives_on() {
    let cases: [(&[u8], _); _] = [
        (b"castle", "castle"),
        (b"query weather", "weather"),
        (b"go perft 65", "65"),
        (b"debug maybe", "maybe"),
        (b"setoption Hash 1", "name NAME"),
        (b"setoption name Colour value red", "Colour"),
        (b"setoption name Hash value 0", "\"0\""),
        (b"setoption name Hash value 1048576", "1048576"),
        (b"setoption name Threads value 100000", "100000"),
        (b"setoption name Level value Insane", "Insane"),
        (b"setoption name Variant value six", "six"),
        (b"setoption name Men value 13", "13"),
        (b"setoption name Ponder", "true or false"),
        (b"setoption name TablePath value no such folder", "no such folder"),
        (b"\xc3\x28", "not UTF-8"),
        (b"\0\x1b[2J", "\\u{1b}"),
    ];
    for (line, cause) in cases {
        let lines = script([line, b"\nisready\n"].concat());
        assert_error(&lines[0], cause);
        assert_eq!(lines[1..], ["readyok"]);
    }
}

#[test]
fn windows_text_tabs_and_blank_lines_are_fine() {
    let lines =
        script("\u{feff}isready\r\n\r\n \t\nposition\tstartpos  moves\td6 \r\nquery\tp1turn");
    assert_eq!(lines, ["readyok", "response false"]);
}

#[test]
fn a_line_of_100_megabytes_is_refused_without_being_held() {
    let mut gui = Gui::new();
    let lines =
        gui.ask(&format!("position startpos{}\ngo depth 1", " ".repeat(100 << 20)), "bestmove");
    assert_error(&lines[0], "longer than 1 MiB");
    assert_eq!(lines[2], "bestmove none");
    if let Ok(status) = std::fs::read_to_string(format!("/proc/{}/status", gui.engine.0.id())) {
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
        assert!(peak.parse::<u32>().unwrap() < 50_000, "{peak} kB");
    }
}

#[test]
fn random_lines_get_one_bestmove_for_each_go() {
    let starts = "go,go depth 2,position,position fen,position startpos moves,setoption name,\
        setoption name Variant value,setoption name Men value,query,d,eval,gbgp,ugi,uci,newgame,\
        ponderhit,isready,x";
    let words = format!(
        "depth,nodes,movetime,wtime,p2inc,infinite,ponder,searchmoves,moves,fen,value,result,\
         MultiPV,DrawLimit,lasker,twelve,0,3,-1,4294967296,18446744073709551615,d6,a7,g7xb6,xa1,\
         a7-d7,w:wa7:b:1,MFEN/1.0,é,\",{MIDDLE_GAME},{LOST}"
    );
    let (starts, words): (Vec<_>, Vec<_>) =
        (starts.split(',').collect(), words.split(',').collect());
    let mut random = fastrand::Rng::with_seed(7);
    let (mut input, mut searches) = (Vec::new(), 0);
    for _ in 0..3000 {
        let start = random.choice(&starts).unwrap();
        searches += usize::from(start.starts_with("go"));
        input.extend(start.bytes());
        for _ in 0..random.u8(..5) {
            input.push(random.choice(*b" \t").unwrap());
            match random.u8(..12) {
                0 => input.extend([random.u8(11..), random.u8(11..)]),
                _ => input.extend(random.choice(&words).unwrap().bytes()),
            }
        }
        input.extend(b"\nstop\n");
    }
    assert_eq!(script(input).iter().filter(|line| line.starts_with("bestmove")).count(), searches);
}
