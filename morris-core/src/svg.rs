//! A position drawn as a picture.

use crate::{Color, Point, Position};

/// In pixels: from one point to the next, and from the edge to the outer square.
const GRID_STEP: u32 = 44;
const MARGIN: u32 = 44;
const MAN_RADIUS: u32 = 15;
const POINT_RADIUS: u32 = 4;
/// From the edge to the coordinates, and the height of the caption.
const LABEL_INSET: u32 = 14;
const CAPTION_HEIGHT: u32 = 24;

/// The picture has its own background, so it reads the same on a dark page.
const WOOD: &str = "#e8cf9f";
const INK: &str = "#3b2f1e";

impl Position {
    /// The board as an SVG image that needs no style sheet, with the side to move and the hands
    /// in a caption.
    pub fn to_svg(&self) -> String {
        let board = self.rules().board();
        let last = board.size() - 1;
        let offset = |steps: u8| MARGIN + u32::from(steps) * GRID_STEP;
        let centre = |point: Point| (offset(point.file()), offset(last - point.rank()));
        let width = offset(last) + MARGIN;
        let height = width + CAPTION_HEIGHT;

        let mut lines = String::new();
        let mut discs = String::new();
        for point in board.points() {
            let (x, y) = centre(point);
            let later = board.neighbours(point).iter().filter(|&other| other > point).map(centre);
            lines.extend(later.map(|(to_x, to_y)| format!("M{x} {y}L{to_x} {to_y}")));
            let (radius, fill) = match self.man_at(point) {
                Some(Color::White) => (MAN_RADIUS, "white"),
                Some(Color::Black) => (MAN_RADIUS, "black"),
                None => (POINT_RADIUS, INK),
            };
            discs += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#);
        }

        let text = |x, y, text: &str| format!(r#"<text x="{x}" y="{y}" dy=".35em">{text}</text>"#);
        let mut labels = text(width / 2, height - LABEL_INSET, &self.caption());
        for (index, file) in (0..=last).zip('a'..) {
            labels += &text(offset(index), width - LABEL_INSET, &file.to_string());
            labels += &text(LABEL_INSET, offset(last - index), &(index + 1).to_string());
        }
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{self}</title>
<rect width="{width}" height="{height}" fill="{WOOD}"/>
<g stroke="{INK}" stroke-width="2"><path d="{lines}"/>{discs}</g>
<g fill="{INK}" font-family="sans-serif" font-size="13" text-anchor="middle">{labels}</g>
</svg>"#
        )
    }

    fn caption(&self) -> String {
        match (self.outcome(), self.in_hand(Color::White), self.in_hand(Color::Black)) {
            (Some(outcome), ..) => outcome.to_string(),
            (None, 0, 0) => format!("{} to move", self.side_to_move()),
            (None, white, black) => {
                format!("{} to move. In hand: White {white}, Black {black}", self.side_to_move())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn men_lines_and_hands_are_drawn() {
        let text = "W......./...B..../........ w 11 10 0 2";
        let svg = Position::parse(text, Variant::Twelve.into()).unwrap().to_svg();
        assert!(svg.contains(r#"<circle cx="44" cy="44" r="15" fill="white"/>"#));
        assert!(svg.contains(r#"<circle cx="264" cy="176" r="15" fill="black"/>"#));
        assert!(svg.contains("White to move. In hand: White 11, Black 10"));
        assert_eq!((svg.matches("<circle").count(), svg.matches('L').count()), (24, 40));
    }
}
