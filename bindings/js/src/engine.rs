use std::time::Duration;

use js_sys::Function;
use morris_core::{Move, Rules};
use morris_engine::internal::{given_limits, plays_by_network};
use morris_engine::review::Analyst;
use morris_engine::{Control, Limits, Report};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, bad_argument, from_js, illegal_move, score_json, to_js, with_text};
use crate::drills::Drill;
use crate::game::{Game, GameOrPosition, game_from};
use crate::networks;
use crate::player::{Player, Settings};
use crate::puzzles::Puzzle;
use crate::record::{RecordOrGame, record_from};
use crate::review::{Review, ReviewedGame, hint_json};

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
#[serde(deny_unknown_fields, expecting = "an object")]
struct GivenLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    milliseconds: Option<f64>,
    lines: Option<usize>,
    moves: Option<Vec<Move>>,
}

impl GivenLimits {
    fn read(given: Option<JsLimits>) -> Result<Self> {
        given.map_or(Ok(Self::default()), |given| from_js("limits", &given))
    }

    fn into_limits(self) -> Result<Limits> {
        let time = self.milliseconds.map(|time| Duration::try_from_secs_f64(time / 1000.0));
        let time =
            time.transpose().map_err(|_| bad_argument("limits: milliseconds out of range"))?;
        let limits = given_limits(self.depth, self.nodes, time).with_lines(self.lines.unwrap_or(1));
        Ok(limits.with_root_moves(self.moves.unwrap_or_default()))
    }
}

/// A player, which remembers its earlier searches. Its calls block, so give it a web worker.
#[wasm_bindgen]
pub struct Engine(Player);

impl Engine {
    fn analyse<T>(
        &mut self,
        rules: Rules,
        limits: Option<JsLimits>,
        work: impl FnOnce(&mut Analyst, &Control) -> T,
    ) -> Result<T> {
        let limits = GivenLimits::read(limits)?.into_limits()?;
        networks::require(&rules)?;
        self.0.with_engine(|engine| Ok(work(&mut Analyst::new(engine, limits), &Control::new())))
    }
}

#[wasm_bindgen]
impl Engine {
    /// At full strength, unless the options say otherwise.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<JsEngineOptions>) -> Result<Engine> {
        let settings = options.map_or(Ok(Settings::default()), |it| from_js("options", &it))?;
        Player::new(settings).map(Self)
    }

    /// What `JSON.stringify` writes: the options for the constructor, and no network or memory.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "EngineOptions")]
    pub fn to_json(&self) -> JsValue {
        to_js(&*self.0.settings)
    }

    /// Forgets all earlier searches.
    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) -> Result<()> {
        self.0.with_engine(|engine| {
            engine.new_game();
            Ok(())
        })
    }

    /// Adds a network from its file, as the trainer writes it.
    #[wasm_bindgen(js_name = loadNetwork)]
    pub fn load_network(&mut self, file: &[u8]) -> Result<()> {
        self.0.load_network(file)
    }

    /// Searches a game or a position. Only a strength or a weak level needs no limits. `progress` is
    /// called after each depth, and ends the search by returning false.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn search(
        &mut self,
        game: &GameOrPosition,
        limits: Option<JsLimits>,
        progress: Option<OnReport>,
    ) -> Result<JsValue> {
        let (game, given) = (game_from(game)?, GivenLimits::read(limits)?);
        for &mv in given.moves.iter().flatten() {
            game.position().after(mv).map_err(illegal_move)?;
        }
        let limits = given.into_limits()?;
        if !limits.is_bounded() && !self.0.is_weakened() {
            return Err(bad_argument("limits: give depth, nodes or milliseconds"));
        }
        self.0.with_engine(|engine| {
            if plays_by_network(engine) {
                networks::require(&game.rules())?;
            }
            let (control, mut thrown) = (Control::new(), None);
            let report = engine.search_with(&game, &limits, &control, |report| {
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
        })
    }

    /// The best move at full strength, with its reason, or null once the game is over. Unless a
    /// depth or a time is given, a position in doubt gets up to eight searches.
    #[wasm_bindgen(unchecked_return_type = "Hint | null")]
    pub fn hint(&mut self, game: &GameOrPosition, limits: Option<JsLimits>) -> Result<JsValue> {
        let game = game_from(game)?;
        let hint = self.analyse(game.rules(), limits, |it, control| it.hint(&game, control))?;
        Ok(to_js(hint.as_ref().map(hint_json)))
    }

    /// The moves of a position, the best first, with what the opening book knows of them. The limits
    /// matter only where it leaves a value open.
    #[wasm_bindgen(unchecked_return_type = "Exploration")]
    pub fn explore(&mut self, game: &GameOrPosition, limits: Option<JsLimits>) -> Result<JsValue> {
        let game = game_from(game)?;
        let found = self.analyse(game.rules(), limits, |it, control| it.explore(&game, control))?;
        Ok(to_js(found.map(|found| with_text(&found, Some(&found)))))
    }

    /// Judges every move of a record or a game at full strength. The limits hold for each search.
    /// `progress` is given the share that is done, and ends the review early by returning false.
    ///
    /// Unless a depth or a time is given, a position in doubt gets up to eight searches.
    pub fn review(
        &mut self,
        record: &RecordOrGame,
        limits: Option<JsLimits>,
        progress: Option<OnShare>,
    ) -> Result<Review> {
        let (record, mut goes_on) = (record_from(record)?, Ok(true));
        let review = self.analyse(record.rules(), limits, |analyst, control| {
            analyst.review_record(&record, control, |done, all| {
                if let Some(progress) = &progress {
                    goes_on = ask(progress, (done as f64 / all as f64).into());
                }
                if goes_on != Ok(true) {
                    control.stop();
                }
            })
        })?;
        goes_on?;
        Ok(Review(ReviewedGame { review, result: record.result() }))
    }

    /// A puzzle from a move that the review of this game calls a mistake or a blunder. It gives null
    /// for any other move, and where the engine is not sure of every answer.
    #[wasm_bindgen(unchecked_return_type = "Puzzle | null")]
    pub fn practice(
        &mut self,
        review: &Review,
        record: &RecordOrGame,
        #[wasm_bindgen(unchecked_param_type = "number")] ply: JsValue,
        limits: Option<JsLimits>,
    ) -> Result<JsValue> {
        let (game, ply) = (record_from(record)?.to_game(), from_js("ply", &ply)?);
        self.analyse(game.rules(), limits, |analyst, control| {
            let puzzle = analyst.practice(&review.0.review, &game, ply, control);
            puzzle.map_or(JsValue::NULL, |puzzle| Puzzle(puzzle).into())
        })
    }

    /// Judges the move that the player has just made in a game from the drill's position, and picks
    /// the reply. It gives null for another game, or if the player is to move.
    #[wasm_bindgen(js_name = answerDrill, unchecked_return_type = "DrillAnswer | null")]
    pub fn answer_drill(
        &mut self,
        drill: &Drill,
        game: &Game,
        limits: Option<JsLimits>,
    ) -> Result<JsValue> {
        let answer = self.analyse(game.0.rules(), limits, |analyst, control| {
            analyst.answer_drill(&drill.0, &game.0, control)
        })?;
        Ok(to_js(answer.as_ref().map(|answer| with_text(answer, Some(answer)))))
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
