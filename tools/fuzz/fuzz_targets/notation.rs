#![no_main]

use morris_core::PositionFormat::{Gbgp, Mfen, Morris, Sanmill};
use morris_core::{Move, Position, Rules};

// Each line is tried as rules, as a position under the last rules, and as moves in that position.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut position = Position::default();
    for line in text.lines() {
        if let Ok(rules) = line.parse::<Rules>() {
            assert_eq!(rules.to_string().parse(), Ok(rules));
            position = Position::new(rules);
        }
        position = Position::parse_any(line, position.rules()).unwrap_or(position);
        for mv in Move::parse_list(line).unwrap_or_default() {
            assert_eq!(mv.to_string().parse(), Ok(mv));
            if let Ok(next) = position.after(mv) {
                assert!(position.legal_moves().contains(&mv));
                position = next;
            }
        }
    }
    for format in [Morris, Gbgp, Sanmill, Mfen] {
        if let Ok(text) = position.to_text(format) {
            let again = Position::parse_any(&text, position.rules()).unwrap();
            assert_eq!(again.outcome(), position.outcome());
            assert!(again.repeats(&position) || position.outcome().is_some());
        }
    }
});
