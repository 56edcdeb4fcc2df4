//! The summary and the games as one HTML page that needs no other file.

use super::grids::{self, Grid};
use super::page_games::PageGames;
use super::summary::MatchSummary;
use super::text;

const RATINGS_KEY: &str = "Each cell has the row's points and games against the engine with that \
    rank. Elo is against the average engine, and +/- is its 95% error bar.";
const VALUE_LOSSES_KEY: &str = "Moves that turned a win into a draw or a loss, or a draw into a \
    loss, judged by the solved game. In brackets: those moves, and all that were judged.";
const NO_VALUE_LOSSES: &str = "No move was judged. That needs the tables of the solved game, which \
    \"morris solve\" builds.";

pub fn of(summary: &MatchSummary, games: &PageGames) -> serde_json::Result<String> {
    let mut sections = vec![section("Standings", &table(grids::standings(summary)))];
    if summary.has_cross_table() {
        let notes = [RATINGS_KEY.to_owned()].into_iter().chain(text::repeated_games(summary));
        let body = table(grids::cross_table(summary)) + &paragraphs(notes);
        sections.push(section("Cross table and ratings", &body));
    }
    let value_losses = match grids::value_losses(summary) {
        Some(grid) => {
            let notes = [VALUE_LOSSES_KEY.to_owned()].into_iter();
            table(grid) + &paragraphs(notes.chain(text::unjudged_moves(summary)))
        }
        None => paragraphs([NO_VALUE_LOSSES.to_owned()]),
    };
    sections.push(section("Value-losing moves per 1,000", &value_losses));
    let pairings: Vec<_> = summary.pairings.iter().map(text::pairing).collect();
    Ok(format!(
        include_str!("../../../page/report.html"),
        style = include_str!("../../../page/report.css"),
        script = include_str!("../../../page/report.js"),
        engine_count = summary.standings.len(),
        game_count = summary.games,
        sections = sections.join("\n"),
        // With two engines, this is where their Elo stands.
        pairings_state = if pairings.len() == 1 { "open" } else { "" },
        pairings = escape(&pairings.join("\n\n")),
        // With no `<` in it, no name or comment can end the element that holds it.
        games = serde_json::to_string(games)?.replace('<', "\\u003c"),
    ))
}

fn section(title: &str, body: &str) -> String {
    format!("<section>\n<h2>{title}</h2>\n{body}</section>")
}

fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().map(|text| format!("<p class=\"key\">{}</p>\n", escape(&text))).collect()
}

/// A wide table scrolls sideways, also from the keyboard.
fn table(mut grid: Grid) -> String {
    let label = std::mem::replace(&mut grid[0][0], "Engine".into());
    let mut html = format!(r#"<div class="wide" tabindex="0" role="region" aria-label="{label}">"#);
    html += "<table>\n";
    for (row, cells) in grid.iter().enumerate() {
        html += "<tr>";
        for (column, cell) in cells.iter().enumerate() {
            let text = escape(cell.trim());
            html += &match (row, column) {
                (0, _) => format!(r#"<th scope="col">{text}</th>"#),
                (_, 0) => format!(r#"<th scope="row">{text}</th>"#),
                _ => format!("<td>{text}</td>"),
            };
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}

/// For text between tags. Nothing of the user's goes into an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
