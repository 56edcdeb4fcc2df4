//! `morris tables stats`: a row for each material of the moving phase.

use std::io::{self, Write};

use morris_core::Rules;
use morris_engine::tables::{Counts, Ending, Tables};

use crate::output::note;

const UNKNOWN: &str = "unknown";

#[derive(clap::Args)]
pub struct ExtraColumns {
    /// Add the column cursed_wins: the wins that take so long that the draw limit makes them draws
    #[arg(long)]
    cursed: bool,

    /// Add the wins, losses and draws as percentages
    #[arg(long)]
    shares: bool,

    /// Add the longest win and its position. Its length counts both sides' moves up to the next
    /// capture or the end of the game
    #[arg(long)]
    longest: bool,
}

pub fn print(tables: &Tables, rules: Rules, columns: &ExtraColumns) -> anyhow::Result<()> {
    let (rows, mut out) = (tables.counts_for(rules)?, io::stdout().lock());
    writeln!(out, "{}", columns.header().join("\t"))?;
    let (mut lacks_distances, mut capped) = (false, Vec::new());
    for row in rows {
        let ending = tables.ending(rules, row.mover, row.opponent).filter(Ending::has_distances);
        let has_cursed_wins = row.cursed_wins.is_some_and(|count| count > 0);
        lacks_distances |= ending.is_none();
        if ending.is_some() && has_cursed_wins {
            capped.push(format!("{}v{}", row.mover, row.opponent));
        }
        // With no draw limit the cursed wins are wins, and their plies are not stored.
        let ending = ending.filter(|_| !has_cursed_wins || rules.draw_limit().is_some());
        writeln!(out, "{}", columns.cells(row, ending)?.join("\t"))?;
    }
    if columns.longest && lacks_distances {
        note(format_args!(
            "--longest needs distances, but the tables hold {}",
            tables.extent(rules)
        ));
    }
    if columns.longest && !capped.is_empty() {
        let effect = if rules.draw_limit().is_some() { "leaves them out" } else { "is unknown" };
        note(format_args!(
            "some wins of {} are too slow for the tables' draw limit, so `longest` {effect}. \
             Tables from `morris solve --draw-limit 255` measure slower ones",
            capped.join(", ")
        ));
    }
    Ok(())
}

impl ExtraColumns {
    fn header(&self) -> Vec<&'static str> {
        let mut names = vec!["mover", "opponent", "wins", "losses", "draws"];
        if self.cursed {
            names.push("cursed_wins");
        }
        if self.shares {
            names.extend(["win_percent", "loss_percent", "draw_percent"]);
        }
        if self.longest {
            names.extend(["longest", "longest_fen"]);
        }
        names
    }

    /// `ending` is absent if the tables lack its distances.
    fn cells(&self, row: Counts, ending: Option<Ending>) -> anyhow::Result<Vec<String>> {
        let counts = [row.wins, row.losses, row.draws];
        let mut cells = vec![row.mover.to_string(), row.opponent.to_string()];
        cells.extend(counts.map(|count| count.to_string()));
        if self.cursed {
            cells.push(row.cursed_wins.map_or(UNKNOWN.into(), |count| count.to_string()));
        }
        if self.shares {
            let positions = counts.iter().sum::<u64>() as f64;
            cells.extend(counts.map(|count| format!("{:.2}", 100.0 * count as f64 / positions)));
        }
        if self.longest {
            cells.extend(match ending.map(|ending| ending.longest_win()).transpose()? {
                Some(Some((position, plies))) => [plies.to_string(), position.to_string()],
                Some(None) => ["0".into(), "-".into()],
                None => [UNKNOWN.into(), UNKNOWN.into()],
            });
        }
        Ok(cells)
    }
}
