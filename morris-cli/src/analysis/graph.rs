//! The advantage through a game, as rows of text.

use morris_engine::review::Review;

const MOST_COLUMNS: usize = 70;
/// Rows on each side of the axis. Each shows two levels.
const ROWS: usize = 3;
const MARGIN: usize = 6;

/// One column to a position, or to a few in a long game, with the mistakes marked underneath.
pub fn draw(review: &Review) -> String {
    let span = review.positions().len().div_ceil(MOST_COLUMNS).max(1);
    let level = |advantage: f64| (advantage * (2 * ROWS) as f64).round() as isize;
    let levels: Vec<isize> = (review.positions().chunks(span))
        .filter_map(|chunk| {
            chunk.iter().map(|p| level(p.score().advantage())).max_by_key(|l| l.abs())
        })
        .collect();
    let bars = |row: usize, sign: isize, half: char| -> String {
        let cell = |level: &isize| match sign * level - 2 * row as isize {
            ..=0 => ' ',
            1 => half,
            _ => '█',
        };
        levels.iter().map(cell).collect()
    };
    let label = |row: usize, side| if row == ROWS - 1 { side } else { "" };
    let mut rows = Vec::new();
    rows.extend((0..ROWS).rev().map(|row| (label(row, "White"), '│', bars(row, 1, '▄'))));
    rows.push(("", '┼', "─".repeat(levels.len())));
    rows.extend((0..ROWS).map(|row| (label(row, "Black"), '│', bars(row, -1, '▀'))));
    rows.push(("", ' ', marks(review, span, levels.len())));
    rows.push(("move", ' ', move_numbers(review, span)));
    let lines = rows.iter().map(|(label, axis, cells)| format!("{label:MARGIN$}{axis}{cells}"));
    lines.filter(|line| !line.trim().is_empty()).map(|l| l.trim_end().to_owned() + "\n").collect()
}

fn marks(review: &Review, span: usize, columns: usize) -> String {
    let mut cells = vec![' '; columns];
    for (ply, _) in review.moves().iter().enumerate().filter(|(_, mv)| mv.mistake().is_some()) {
        cells[(ply + 1) / span] = '?';
    }
    cells.into_iter().collect()
}

fn move_numbers(review: &Review, span: usize) -> String {
    const SPACING: usize = 10;
    let labelled = review.positions().iter().step_by(SPACING * span);
    labelled
        .map(|assessment| format!("{:<SPACING$}", assessment.position().move_number()))
        .collect()
}
