//! The board as text, for the protocol's `d` and the terminal game.

use morris_core::{Board, Color, Point, Position};

/// Characters from one column of points to the next, and lines from one row to the next.
const FILE_STEP: usize = 4;
const RANK_STEP: usize = 2;

/// The board with `W`, `B` and `.` on its points.
pub fn plain(position: &Position) -> String {
    draw(position.rules().board(), |point| {
        String::from(match position.man_at(point) {
            Some(Color::White) => "W",
            Some(Color::Black) => "B",
            None => ".",
        })
    })
}

/// The lines and coordinates of `board`, with no newline at the end.
///
/// `mark` gives what stands on a point. It must be one column wide, and may carry colour codes.
pub fn draw(board: Board, mut mark: impl FnMut(Point) -> String) -> String {
    let last = usize::from(board.size()) - 1;
    let mut grid = vec![vec![String::from(" "); last * FILE_STEP + 1]; last * RANK_STEP + 1];
    let cell = |point: Point| {
        ((last - usize::from(point.rank())) * RANK_STEP, usize::from(point.file()) * FILE_STEP)
    };
    for point in board.points() {
        for neighbour in board.neighbours(point) {
            if cell(point) < cell(neighbour) {
                join(&mut grid, cell(point), cell(neighbour));
            }
        }
        let (row, column) = cell(point);
        grid[row][column] = mark(point);
    }
    let rows = grid.iter().enumerate().map(|(row, cells)| match row % RANK_STEP {
        0 => format!("{}  {}\n", last + 1 - row / RANK_STEP, cells.concat()),
        _ => format!("   {}\n", cells.concat()),
    });
    let files: String = ('a'..).take(last + 1).map(|file| format!("{file:>FILE_STEP$}")).collect();
    rows.chain([files]).collect()
}

/// Draws a line between two cells, of which the first comes earlier in reading order.
fn join(grid: &mut [Vec<String>], (top, from): (usize, usize), (bottom, to): (usize, usize)) {
    if top == bottom {
        grid[top][from + 1..to].fill("-".into());
    } else if from == to {
        grid[top + 1..bottom].iter_mut().for_each(|row| row[from] = "|".into());
    } else {
        grid[top.midpoint(bottom)][from.midpoint(to)] = if from < to { "\\" } else { "/" }.into();
    }
}

#[cfg(test)]
mod tests {
    use morris_core::Variant;

    use super::*;

    #[test]
    fn men_lines_and_diagonals_are_drawn() {
        let text = "W......./...B..../........ w 11 11 0 2";
        let position = Position::parse(text, Variant::Twelve.into()).unwrap();
        let expected = r"
7  W-----------.-----------.
   | \         |         / |
6  |   .-------.-------.   |
   |   | \     |     / |   |
5  |   |   .---.---.   |   |
   |   |   |       |   |   |
4  .---.---.       .---B---.
   |   |   |       |   |   |
3  |   |   .---.---.   |   |
   |   | /     |     \ |   |
2  |   .-------.-------.   |
   | /         |         \ |
1  .-----------.-----------.
   a   b   c   d   e   f   g";
        assert_eq!(plain(&position), expected[1..]);
    }
}
