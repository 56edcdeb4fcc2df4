//! The board drawn as text.

use std::fmt::Display;

use crate::position_text::letter_of;
use crate::{Board, Point, Position};

/// Characters from one column of points to the next, and lines from one row to the next.
const FILE_STEP: usize = 4;
const RANK_STEP: usize = 2;

impl Position {
    /// The [board's diagram](Board::diagram) with `W`, `B` and `.` on its points.
    pub fn diagram(&self) -> String {
        self.rules().board().diagram(|point| letter_of(self.man_at(point)))
    }
}

impl Board {
    /// The lines and coordinates as ASCII text, with no newline at the end.
    ///
    /// `mark` gives what stands on a point. It must be one column wide, and may carry colour codes.
    pub fn diagram<T: Display>(self, mut mark: impl FnMut(Point) -> T) -> String {
        let last = usize::from(self.size()) - 1;
        let mut grid = vec![vec![String::from(" "); last * FILE_STEP + 1]; last * RANK_STEP + 1];
        let cell = |point: Point| {
            ((last - usize::from(point.rank())) * RANK_STEP, usize::from(point.file()) * FILE_STEP)
        };
        for point in self.points() {
            for neighbour in self.neighbours(point) {
                if cell(point) < cell(neighbour) {
                    join(&mut grid, cell(point), cell(neighbour));
                }
            }
            let (row, column) = cell(point);
            grid[row][column] = mark(point).to_string();
        }
        let rows = grid.iter().enumerate().map(|(row, cells)| match row % RANK_STEP {
            0 => format!("{}  {}\n", last + 1 - row / RANK_STEP, cells.concat()),
            _ => format!("   {}\n", cells.concat()),
        });
        let files = ('a'..).take(last + 1).map(|file| format!("{file:>FILE_STEP$}"));
        rows.chain(files).collect()
    }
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
    use crate::Variant;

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
        assert_eq!(position.diagram(), expected[1..]);
    }
}
