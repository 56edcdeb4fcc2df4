//! Known answers from an independent referee.

use morris_core::{Game, Move, Position};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn position(variant: &str, text: &str) -> Position {
    Position::parse(text, variant.parse().unwrap()).unwrap()
}

fn listed(field: &str) -> &str {
    if field == "-" { "" } else { field }
}

#[test]
fn perft_counts_hold() {
    for row in rows(include_str!("../data/perft.tsv")) {
        let leaves = position(row[0], row[1]).perft(row[2].parse().unwrap());
        assert_eq!(leaves.to_string(), row[3], "{row:?}");
    }
}

#[test]
fn rule_cases_hold() {
    for row in rows(include_str!("../data/rule-cases.tsv")) {
        let mut game = Game::from(position(row[1], row[2]));
        for mv in Move::parse_list(listed(row[3])).unwrap() {
            game.play(mv).unwrap();
        }
        let outcome = game.outcome().map_or("*".into(), |outcome| outcome.to_string());
        assert_eq!(outcome, row[4], "{}", row[0]);
        let mut moves: Vec<String> = game.legal_moves().iter().map(Move::to_string).collect();
        moves.sort();
        assert_eq!(moves.join(" "), listed(row[5]), "{}", row[0]);
    }
}
