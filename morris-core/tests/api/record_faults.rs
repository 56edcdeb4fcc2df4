//! Records that must be refused, without harm to the games around them.

use std::io::{self, Read};

use morris_core::record::{ReadErrorKind, Reader};

use crate::record_forms::{GAME, entry, games};

/// The error of `text`, after checking that the game after it is still read.
fn error_of(text: &str) -> String {
    let mut games = games(format!("{text}\n\n[Event \"Next\"]\n\n1. d6 f4 *\n"));
    assert_eq!(games.pop().unwrap(), "d6 f4");
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0)
}

#[test]
fn a_fault_is_named_with_its_line_and_ply() {
    let tenth_man = GAME.replace(" g7-g4", "\ng4");
    for (text, expected) in [
        ("1. d6 f4\n2. d6 d2\n3. b4", "line 2, ply 3: d6 is illegal: d6 is occupied"),
        (&tenth_man, "line 2, ply 19: g4 is illegal: there is no man left to place"),
        ("a7 b6 d7 d6 g7\nb4", "line 1, ply 5: g7 is illegal: g7 closes a mill, so a man must"),
        ("1. a7 b6 2. d7 d6 3. g7 and then takes the man on b6", "line 1, ply 5: g7 is illegal"),
        ("a7 b6x", "line 1, ply 2: \"b6x\" is not a move"),
        ("xb6", "line 1, ply 1: \"xb6\" is not a move"),
        ("1. d6 d4 2. d2", "line 1, ply 2: \"d4\" is not a move"),
        ("d6 f4\nh1 d2", "line 2, ply 3: \"h1\" is not a move"),
        ("d6 oops f4 d2", "line 1, ply 2: \"oops\" is not a move"),
        ("1. d6 oops 2. d2 b4", "line 1, ply 2: move number 2 does not fit"),
        ("[GameType \"70,0\"]\n1. 5 25", "line 2, ply 2: \"25\" is not a move"),
        ("d6\nf4 {open\nd2", "line 2: this { is never closed"),
        ("d6 (d2\nf4", "line 1: this ( is never closed"),
        ("d6 [f4 d2", "line 1: this [ is never closed"),
        ("[Variant \"Chess\"]\n1. d6 *", "line 1: unknown variant \"Chess\""),
        ("[HouseRules \"men=2\"]\n1. d6 *", "line 1: men cannot be \"2\""),
        ("[FEN \"nonsense\"]\n1. d6 *", "line 1: bad set-up position"),
        ("[MorrisFormat \"2\"]\n1. z9 *", "line 1: the record has format version \"2\""),
    ] {
        let error = error_of(text);
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn text_without_a_game_is_an_error() {
    for bytes in [&b"Dear all,\nsee you on d6."[..], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"1-0"] {
        assert!(matches!(&games(bytes)[..], [only] if only.contains("no game found")));
    }
    assert!(games(b"\xFF\xFE\0\0d\0\0\0")[0].contains("UTF-32"));
}

#[test]
fn the_limits_hold() {
    let nested = |depth| format!("d6 {}{}", "(d2 ".repeat(depth), ")".repeat(depth));
    assert_eq!(games(nested(64)), ["d6"]);
    assert!(error_of(&nested(65)).contains("nested more than 64 deep"));
    assert!(error_of(&"(".repeat(500_000)).contains("nested more than 64 deep"));
    assert!(error_of(&"a".repeat((1 << 20) + 1)).contains("longer than 1 MiB"));
    let filler = format!("{}\n", "a".repeat(1000));
    assert!(error_of(&format!("d6\n{}", filler.repeat(5000))).contains("longer than 4 MiB"));
    assert!(error_of(&format!("d6 {{\n{}}}", filler.repeat(5000))).contains("longer than 4 MiB"));
    let tags: String = (0..300).map(|index| format!("[T{index} \"\"]\n")).collect();
    assert!(error_of(&format!("{tags}d6")).contains("more than 256 tags"));
    assert_eq!(entry(&format!("d6\n{}", filler.repeat(500))).warnings().len(), 51);
}

#[test]
fn a_failing_input_ends_the_games_with_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let games: Vec<_> = Reader::new(b"d6 f4 *\nd2 b".chain(Broken)).collect();
    let [Ok(_), Err(error)] = &games[..] else { panic!("{games:?}") };
    assert_eq!(error.kind(), &ReadErrorKind::Io(io::ErrorKind::Other, "unplugged".into()));
}

#[test]
fn an_endless_line_ends_the_games_with_an_error() {
    let games: Vec<_> = Reader::new(io::repeat(b'a')).collect();
    assert!(matches!(&games[..], [Err(error)] if error.to_string().contains("64 MiB")));
}

#[test]
fn an_endless_input_is_read_only_as_far_as_needed() {
    struct Endless(usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(self.0 < 1 << 20, "the reader is not streaming");
            self.0 += 1;
            (&b"d6 f4 *\n"[(self.0 - 1) % 8..][..1]).read(buffer)
        }
    }
    assert_eq!(Reader::new(Endless(0)).take(10_000).flatten().count(), 10_000);
}

#[test]
fn a_record_beyond_the_limits_reads_back_once_they_are_lifted() {
    let mut record = entry("1. d6 *").into_record();
    (0..300).for_each(|number| record.set_tag(&format!("T{number}"), "x").unwrap());
    record.add_comment(0, &"a".repeat(5 << 20)).unwrap();
    let text = record.to_string();
    let again = Reader::new(text.as_bytes()).without_size_limits().next().unwrap().unwrap();
    assert!(*again.record() == record);
}
