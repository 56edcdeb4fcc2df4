//! A tab's game, or the variation that is open in it.

use morris_core::Color;
use morris_engine::review::numbered;
use serde::Serialize;
use serde_json::{Value, json};

use super::line::LineView;
use super::rules::RulesView;
use super::wording::WORDS;
use crate::error::Result;
use crate::opponent::Opponent;
use crate::saves::{Tally, TallyRow};
use crate::session::{PlaySession, Variation};
use crate::settings::{Settings, Side};
use crate::words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    line: LineView,
    settings: Settings,
    choices: Settings,
    own_rules: RulesView,
    is_blank: bool,
    is_newcomer: bool,
    own_side: Option<Side>,
    next_step: Option<Opponent>,
    comments: Vec<String>,
    is_loaded: bool,
    names: Value,
    opponent: Option<Opponent>,
    computer: Option<Side>,
    computer_to_move: bool,
    can_undo: bool,
    can_redo: bool,
    variation_start: Option<usize>,
    variations: Vec<Value>,
    warning: Option<&'static str>,
    end: Option<Value>,
    stated_result: Option<String>,
    dice: Option<[u8; 2]>,
    tally: Vec<TallyRow>,
    tally_note: Option<String>,
    tally_damage: Option<String>,
    notice: Option<String>,
}

impl GameView {
    pub fn new(session: &PlaySession, tally: Result<Tally>, notices: &[String]) -> Self {
        let tally_damage = tally.as_ref().err().map(ToString::to_string);
        let tally = tally.unwrap_or_default();
        let line = session.line();
        let end = words::announcement(session, WORDS).map(|(headline, reason)| {
            let result = line.outcome().map(|outcome| outcome.result());
            json!({ "headline": headline, "reason": reason, "result": result })
        });
        let name = |color| session.player_name(color);
        let mut sides = [Color::White, Color::Black].into_iter();
        let stated_result = session.stated_result().filter(|_| session.variation_start().is_none());
        Self {
            line: LineView::new(line, |ply| ply < line.moves().len() || session.turn().is_ok()),
            settings: *session.settings(),
            choices: *session.choices(),
            own_rules: session.choices().rules.into(),
            is_blank: session.is_blank(),
            is_newcomer: session.is_blank() && tally.is_empty(),
            own_side: session.own_side().map(Side),
            next_step: session.next_step(),
            comments: session.comments(line.moves()),
            is_loaded: session.source().is_some(),
            names: json!({ "white": name(Color::White), "black": name(Color::Black) }),
            opponent: session.opponent(),
            computer: sides.find(|&color| session.is_computer(color)).map(Side),
            computer_to_move: session.computer_to_move(),
            can_undo: session.can_undo(),
            can_redo: session.can_redo(),
            variation_start: session.variation_start(),
            variations: session.variations().iter().map(|each| variation(session, each)).collect(),
            warning: words::leaving_warning(session),
            end,
            stated_result: stated_result.map(|result| result.to_string()),
            dice: session.dice(),
            tally: tally.rows(),
            tally_note: words::tally_note(session, tally.result_of(session)),
            tally_damage,
            notice: (!notices.is_empty()).then(|| notices.join("; ")),
        }
    }
}

fn variation(session: &PlaySession, Variation { ply, moves, .. }: &Variation) -> Value {
    let text = numbered(&session.game().positions()[*ply], moves);
    json!({ "ply": ply, "text": text })
}
