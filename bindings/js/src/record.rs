use std::io::Cursor;

use js_sys::Uint8Array;
use morris_core::Move;
use morris_core::record::{Entry, Line, Reader, Record};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, bad_argument, bad_record, from_form, from_js, parse, to_js};
use crate::game::{Game, game_from};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "string | Uint8Array")]
    pub type TextOrFile;

    #[wasm_bindgen(typescript_type = "ReadOptions")]
    pub type JsReadOptions;

    #[wasm_bindgen(typescript_type = "GameRecord | Game")]
    pub type RecordOrGame;

    #[wasm_bindgen(method, catch, js_name = __record)]
    fn record(this: &RecordOrGame) -> Result<GameRecord>;
}

pub fn record_from(given: &RecordOrGame) -> Result<Record> {
    let of_game = |_| game_from(given.unchecked_ref()).map(|game| Record::from(&game));
    let record = given.record().map(|copy| copy.record).or_else(of_game);
    record.map_err(|_| bad_argument("expected an instance of GameRecord or Game"))
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
struct ReadOptions {
    rules: Option<morris_core::Rules>,
    forced_rules: Option<morris_core::Rules>,
}

/// Reads the games of a text one at a time, as PGN or as typed lists of moves.
#[wasm_bindgen]
pub struct RecordReader(Reader<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl RecordReader {
    /// Give a file as its bytes, since it need not be UTF-8.
    #[wasm_bindgen(constructor)]
    pub fn new(input: TextOrFile, options: Option<JsReadOptions>) -> Result<RecordReader> {
        let bytes = input.dyn_ref().map(Uint8Array::to_vec);
        let bytes = bytes.or_else(|| input.as_string().map(String::into_bytes));
        let bytes = bytes.ok_or_else(|| bad_argument("a record is a string or a Uint8Array"))?;
        let options = options.map_or(Ok(ReadOptions::default()), |it| from_js("options", &it))?;
        let reader = Reader::new(Cursor::new(bytes));
        Ok(Self(match options.forced_rules {
            Some(rules) => reader.with_forced_rules(rules),
            None => reader.with_rules(options.rules.unwrap_or_default()),
        }))
    }

    /// The next game, or undefined at the end. One that cannot be read throws a `RecordError`, and
    /// the next call goes on with the game after it.
    pub fn read(&mut self) -> Result<Option<GameRecord>> {
        self.0.next().transpose().map(|entry| entry.map(GameRecord::of_entry)).map_err(bad_record)
    }
}

/// A game with its tags and notes. A `ply` is an index into `plies`.
#[wasm_bindgen]
pub struct GameRecord {
    pub(crate) record: Record,
    warnings: Vec<String>,
}

impl From<Record> for GameRecord {
    fn from(record: Record) -> Self {
        Self { record, warnings: Vec::new() }
    }
}

impl GameRecord {
    fn of_entry(entry: Entry) -> Self {
        let warnings = entry.warnings().iter().map(ToString::to_string).collect();
        Self { record: entry.into_record(), warnings }
    }
}

#[wasm_bindgen]
impl GameRecord {
    /// The record of a game, with no notes.
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game) -> GameRecord {
        Record::from(&game.0).into()
    }

    /// Reads a text that holds one game. A `RecordReader` reads several.
    pub fn parse(input: TextOrFile, options: Option<JsReadOptions>) -> Result<GameRecord> {
        let mut reader = RecordReader::new(input, options)?;
        match (reader.read()?, reader.0.next()) {
            (Some(record), None) => Ok(record),
            (Some(_), Some(_)) => Err(bad_record("the text holds several games: use RecordReader")),
            (None, _) => Err(bad_record("the text holds no game")),
        }
    }

    /// What was repaired or looked odd when it was read.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// The moves of the main line, with their notes.
    #[wasm_bindgen(getter, unchecked_return_type = "Ply[]")]
    pub fn plies(&self) -> JsValue {
        to_js(plies_json(self.record.main_line()))
    }

    /// The comments before the first move.
    #[wasm_bindgen(getter)]
    pub fn introduction(&self) -> Vec<String> {
        self.record.main_line().introduction().to_vec()
    }

    /// The result as stated.
    #[wasm_bindgen(getter, unchecked_return_type = "GameResult")]
    pub fn result(&self) -> String {
        self.record.result().to_string()
    }

    /// States another result.
    #[wasm_bindgen(js_name = setResult)]
    pub fn set_result(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "GameResult")] result: &str,
    ) -> Result<()> {
        parse(result).map(|result| self.record.set_result(result))
    }

    /// The name and the value of each tag, but for those of the rules, the start and the result.
    #[wasm_bindgen(getter, unchecked_return_type = "[string, string][]")]
    pub fn tags(&self) -> JsValue {
        to_js(Vec::from_iter(self.record.tags()))
    }

    /// The value of one tag.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn tag(&self, name: &str) -> JsValue {
        to_js(self.record.tag(name))
    }

    /// Adds or replaces a tag.
    #[wasm_bindgen(js_name = setTag)]
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.record.set_tag(name, value).map_err(bad_record)
    }

    /// Removes a tag, if it is there.
    #[wasm_bindgen(js_name = removeTag)]
    pub fn remove_tag(&mut self, name: &str) {
        self.record.remove_tag(name);
    }

    /// Adds a comment after a move.
    #[wasm_bindgen(js_name = addComment)]
    pub fn add_comment(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ply: JsValue,
        text: &str,
    ) -> Result<()> {
        self.record.add_comment(from_js("ply", &ply)?, text).map_err(bad_record)
    }

    /// Adds a glyph to a move.
    #[wasm_bindgen(js_name = addNag)]
    pub fn add_nag(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ply: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] nag: JsValue,
    ) -> Result<()> {
        self.record.add_nag(from_js("ply", &ply)?, from_js("nag", &nag)?).map_err(bad_record)
    }

    /// Adds a line that could have been played in place of a move.
    #[wasm_bindgen(js_name = addVariation)]
    pub fn add_variation(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] ply: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Move[]")] moves: JsValue,
    ) -> Result<()> {
        let moves: Vec<Move> = from_js("moves", &moves)?;
        self.record.add_variation(from_js("ply", &ply)?, &moves).map_err(bad_record)
    }

    /// The game of the main line.
    #[wasm_bindgen(js_name = toGame)]
    pub fn game(&self) -> Game {
        Game(self.record.to_game())
    }

    /// Makes a game from the same start the main line, as after playing on. Tags and notes stay,
    /// and moves that others replace become a variation.
    #[wasm_bindgen(js_name = setGame)]
    pub fn set_game(&mut self, game: &Game) -> Result<()> {
        self.record.set_game(&game.0).map_err(bad_record)
    }

    /// For the calls that take a record or a game.
    #[wasm_bindgen(js_name = __record, skip_typescript)]
    pub fn copy(&self) -> GameRecord {
        self.record.clone().into()
    }

    /// What `JSON.stringify` writes. It throws if the record has outgrown the limits of a file, so
    /// that nothing is saved that could not be read.
    #[wasm_bindgen(js_name = toJSON)]
    pub fn to_json(&self) -> Result<String> {
        let text = self.text();
        text.parse::<Record>().map_err(bad_record)?;
        Ok(text)
    }

    /// Reads what `toJSON` gave, in this release or an earlier one.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "string")] json: JsValue,
    ) -> Result<GameRecord> {
        from_form::<String>(&json)?.parse::<Record>().map(Self::from).map_err(bad_record)
    }

    /// The record as PGN.
    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> String {
        self.record.to_string()
    }
}

fn plies_json(line: &Line) -> Vec<Value> {
    let plies = line.plies().iter().map(|ply| {
        json!({
            "move": ply.played(),
            "nags": ply.nags(),
            "comments": ply.comments(),
            "variations": Vec::from_iter(ply.variations().iter().map(plies_json)),
        })
    });
    plies.collect()
}
