use std::time::Duration;

use js_sys::Function;
use morris_core::Move;
use morris_engine::internal::{given_limits, plays_by_network};
use morris_engine::review::Analyst;
use morris_engine::{Control, Limits, Report};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, bad_argument, from_js, parse, score_json, to_js};
use crate::game::Game;
use crate::networks;
use crate::record::GameRecord;
use crate::review::{Review, hint_json};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "EngineOptions")]
    pub type JsEngineOptions;

    #[wasm_bindgen(typescript_type = "Limits")]
    pub type JsLimits;

    #[wasm_bindgen(extends = Function, typescript_type = "((report: Report) => unknown)")]
    pub type OnReport;

    #[wasm_bindgen(extends = Function, typescript_type = "((share: number) => unknown)")]
    pub type OnShare;
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
struct EngineOptions {
    level: Option<String>,
    strength: Option<u32>,
    seed: Option<u64>,
    hash_megabytes: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct GivenLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    milliseconds: Option<f64>,
    lines: Option<usize>,
    moves: Option<Vec<Move>>,
}

fn limits_from(given: Option<JsLimits>) -> Result<Limits> {
    let Some(given) = given else { return Ok(Limits::new()) };
    let GivenLimits { depth, nodes, milliseconds, lines, moves } = from_js("limits", &given)?;
    let time = milliseconds.map(|time| Duration::try_from_secs_f64(time / 1000.0));
    let time = time.transpose().map_err(|_| bad_argument("limits: milliseconds out of range"))?;
    let limits = given_limits(depth, nodes, time).with_lines(lines.unwrap_or(1));
    Ok(limits.with_root_moves(moves.unwrap_or_default()))
}

/// A player, which remembers its earlier searches. Its calls block, so give it a web worker.
#[wasm_bindgen]
pub struct Engine(morris_engine::Engine);

#[wasm_bindgen]
impl Engine {
    /// At full strength, unless the options say otherwise.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<JsEngineOptions>) -> Result<Engine> {
        let options = options.map_or(Ok(EngineOptions::default()), |it| from_js("options", &it))?;
        let mut engine = morris_engine::Engine::new();
        if let Some(level) = options.level {
            engine.set_level(parse(&level)?);
        }
        if let Some(megabytes) = options.hash_megabytes {
            engine.set_hash_megabytes(megabytes).map_err(bad_argument)?;
        }
        engine.set_strength(options.strength.map(|step| parse(&step.to_string())).transpose()?);
        engine.set_seed(options.seed.unwrap_or_default());
        Ok(Self(engine))
    }

    /// Forgets all earlier searches.
    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// Adds a network from its file, as the trainer writes it.
    #[wasm_bindgen(js_name = loadNetwork)]
    pub fn load_network(&mut self, file: &[u8]) -> Result<()> {
        networks::load_own(&mut self.0, file)
    }

    /// Searches the game's present position. `progress` is called after each depth, and ends the
    /// search by returning false.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn search(
        &mut self,
        game: &Game,
        limits: JsLimits,
        progress: Option<OnReport>,
    ) -> Result<JsValue> {
        let limits = limits_from(Some(limits).filter(|limits| !limits.is_undefined()))?;
        if !limits.is_bounded() {
            return Err(bad_argument("limits: give depth, nodes or milliseconds"));
        }
        if plays_by_network(&self.0) {
            networks::require(&game.0.rules())?;
        }
        let (control, mut thrown) = (Control::new(), None);
        let report = self.0.search_with(&game.0, &limits, &control, |report| {
            let Some(progress) = progress.as_ref().filter(|_| !control.is_stopped()) else {
                return;
            };
            let goes_on = ask(progress, report_js(report));
            if goes_on != Ok(true) {
                control.stop();
                thrown = goes_on.err();
            }
        });
        thrown.map_or_else(|| Ok(report_js(&report)), Err)
    }

    /// The best move at full strength, with its reason, or null once the game is over. Unless a
    /// depth or a time is given, a position in doubt gets up to eight searches.
    #[wasm_bindgen(unchecked_return_type = "Hint | null")]
    pub fn hint(&mut self, game: &Game, limits: Option<JsLimits>) -> Result<JsValue> {
        networks::require(&game.0.rules())?;
        let hint = Analyst::new(&mut self.0, limits_from(limits)?).hint(&game.0, &Control::new());
        Ok(to_js(hint.as_ref().map(hint_json)))
    }

    /// Judges every move of a record at full strength. The limits hold for each search. `progress`
    /// is given the share that is done, and ends the review early by returning false.
    ///
    /// Unless a depth or a time is given, a position in doubt gets up to eight searches.
    pub fn review(
        &mut self,
        record: &GameRecord,
        limits: Option<JsLimits>,
        progress: Option<OnShare>,
    ) -> Result<Review> {
        networks::require(&record.record.rules())?;
        let mut analyst = Analyst::new(&mut self.0, limits_from(limits)?);
        let (control, mut goes_on) = (Control::new(), Ok(true));
        let review = analyst.review_record(&record.record, &control, |done, all| {
            if let Some(progress) = &progress {
                goes_on = ask(progress, (done as f64 / all as f64).into());
            }
            if goes_on != Ok(true) {
                control.stop();
            }
        });
        goes_on?;
        Ok(Review { review, result: record.record.result() })
    }
}

/// Calls a `progress` function, and tells whether to go on.
fn ask(progress: &Function, argument: JsValue) -> Result<bool> {
    Ok(progress.call1(&JsValue::UNDEFINED, &argument)? != JsValue::FALSE)
}

fn report_js(report: &Report) -> JsValue {
    let lines = report.lines().iter().map(|line| {
        let known = line.known().and_then(|known| {
            Some(json!({ "result": known.value()?.to_string(), "source": known.source().name() }))
        });
        json!({ "moves": line.moves(), "score": score_json(line.score()), "known": known })
    });
    to_js(json!({
        "bestMove": report.best_move(),
        "score": score_json(report.score()),
        "lines": Vec::from_iter(lines),
        "depth": report.depth(),
        "nodes": report.nodes(),
        "milliseconds": report.elapsed().as_secs_f64() * 1000.0,
    }))
}
