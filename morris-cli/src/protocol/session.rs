//! The engine, its options and its position, and what each command does to them.

use std::io;

use morris_core::Game;
use morris_engine::{Control, Engine, Limits, Score};

use super::command::ProtocolTask;
use super::dialect::Dialect;
use super::eval_file;
use super::go::Go;
use super::options::{self, EngineOptions};
use super::query::Query;
use super::queue::Queue;
use super::table_path::TablePath;
use super::words::Parsed;
use super::{perft, position, search};
use crate::output::print_line;

const START: &str = "startpos";

pub struct EngineSession<'a> {
    queue: &'a Queue,
    dialect: Dialect,
    engine: Engine,
    options: EngineOptions,
    tables: TablePath,
    /// The last `position`, which is read again when the rules change.
    position_text: Parsed<String>,
    game: Parsed<Game>,
}

impl<'a> EngineSession<'a> {
    pub fn new(queue: &'a Queue) -> Self {
        Self {
            queue,
            dialect: Dialect::default(),
            engine: Engine::new(),
            options: EngineOptions::new(),
            tables: TablePath::default(),
            position_text: Ok(START.into()),
            game: Ok(Game::default()),
        }
    }

    /// Fails only when stdout does.
    pub fn run(&mut self, task: ProtocolTask, control: &Control) -> io::Result<()> {
        let uses_tables = matches!(
            task,
            ProtocolTask::Go(Ok(_)) | ProtocolTask::Query(Query::Value | Query::Values)
        );
        if uses_tables || matches!(task, ProtocolTask::Reply(_)) {
            self.settle_tables()?;
        }
        if uses_tables
            && let Ok(game) = &self.game
            && let Some(limitation) = self.tables.new_limitation(&self.engine, game.position())
        {
            print_line(&self.dialect.remark(&limitation))?;
        }
        let reply = match task {
            ProtocolTask::Handshake(dialect) => Ok(self.greet(dialect)),
            ProtocolTask::SetOption { name, value } => self.set_option(&name, &value),
            ProtocolTask::NewGame => {
                self.engine.new_game();
                self.set_position(Ok(START.into())).map(silence)
            }
            ProtocolTask::Position(text) => self.set_position(text).map(silence),
            ProtocolTask::Go(go) => Ok(self.go(go, control)?),
            ProtocolTask::Perft(depth) => match self.game() {
                Ok(game) => Ok(perft::divide(game.position(), depth, control)?),
                Err(cause) => Err(cause),
            },
            ProtocolTask::Query(query) => Ok(self.query(query)),
            ProtocolTask::Diagram => self.game().map(describe),
            ProtocolTask::Evaluate => self.game().map(|game| {
                format!("Static evaluation: {}", self.engine.evaluate(game.position()))
            }),
            ProtocolTask::Reply(line) => Ok(line),
        };
        // Whatever a GUI sends on seeing the reply must find no search to overtake.
        control.stop();
        match reply {
            Ok(reply) if reply.is_empty() => Ok(()),
            Ok(reply) => print_line(&reply),
            Err(cause) => print_line(&self.dialect.error(&cause)),
        }
    }

    fn greet(&mut self, dialect: Dialect) -> String {
        self.dialect = dialect;
        format!(
            "id name Morris {}\nid author the Morris project\n{}\n{}ok",
            env!("CARGO_PKG_VERSION"),
            options::declarations(dialect).join("\n"),
            dialect.handshake(),
        )
    }

    fn settle_tables(&mut self) -> io::Result<()> {
        match self.tables.settle(&mut self.engine) {
            Ok(found) => found.map_or(Ok(()), |found| print_line(&self.dialect.remark(&found))),
            Err(error) => print_line(&self.dialect.error(&explain(error))),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Parsed<String> {
        let (rules, engine) = (self.options.rules(), &mut self.engine);
        let found = match options::key(name).as_str() {
            "tablepath" => self.tables.choose(value, engine),
            "evalfile" => eval_file::choose(value, &rules, engine),
            _ => self.options.set(name, value, engine).map(|()| None),
        };
        let found = found.map_err(explain)?;
        if self.options.rules() != rules {
            // A position that the new rules refuse is an error only if somebody goes on to use it.
            _ = self.set_position(self.position_text.clone());
        }
        Ok(found.map(|found| self.dialect.remark(&found)).unwrap_or_default())
    }

    fn set_position(&mut self, text: Parsed<String>) -> Parsed<()> {
        self.game = text.clone().and_then(|text| position::parse(&text, self.options.rules()));
        self.position_text = text;
        self.game.as_ref().map(drop).map_err(String::clone)
    }

    fn game(&self) -> Parsed<&Game> {
        self.game.as_ref().map_err(|cause| format!("the last position was refused: {cause}"))
    }

    fn query(&self, query: Query) -> String {
        match self.game().and_then(|game| query.answer(game, self.engine.tables())) {
            Ok(answer) => format!("response {answer}"),
            Err(cause) => {
                // cutegames asks for moves until it hears that the game is over.
                let ends_game = self.dialect == Dialect::Ugi && query == Query::GameOver;
                let answer = if ends_game { "true" } else { "none" };
                format!("{}\nresponse {answer}", self.dialect.error(&cause))
            }
        }
    }

    /// Searches, and returns the `bestmove` line once it is due.
    fn go(&mut self, go: Parsed<Box<Go>>, control: &Control) -> io::Result<String> {
        let dialect = self.dialect;
        let no_move = dialect.best_move(None, None);
        let (go, game, limits) = match go.and_then(|go| self.prepare(*go)) {
            Ok(prepared) => prepared,
            Err(cause) => return Ok(format!("{}\n{no_move}", dialect.error(&cause))),
        };
        let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let line = if dialect == Dialect::Gbgp && is_drawn {
            // These GUIs learn from `bestmove none` that the engine too sees the game as drawn.
            let info = dialect.final_info(Score::Estimate(0), game.position().side_to_move());
            format!("{info}\n{no_move}")
        } else {
            let mate_plies = go.mate_plies(dialect).filter(|_| !go.infinite);
            let report =
                search::run(&mut self.engine, &game, &limits, mate_plies, control, dialect)?;
            if let Some(damage) =
                report.table_error().filter(|&damage| self.tables.is_new_damage(damage))
            {
                print_line(&dialect.error(damage))?;
            }
            dialect.best_move(report.best_move(), report.ponder_move())
        };
        self.queue.wait_until(|| control.is_stopped() || !(go.infinite || control.is_pondering()));
        Ok(line)
    }

    fn prepare(&mut self, go: Go) -> Parsed<(Go, Game, Limits)> {
        let game = self.game()?.clone();
        let limits =
            go.limits(game.position(), self.dialect, self.options.overhead(self.dialect))?;
        // Nine Morris 3D cannot set a seed, and its games should not all open alike.
        let varies = self.dialect == Dialect::Gbgp && go.time != [None; 2];
        let default_seed = if varies { fastrand::u64(..) } else { 0 };
        self.engine.set_seed(self.options.seed.unwrap_or(default_seed));
        Ok((go, game, limits.with_lines(self.options.lines)))
    }
}

fn explain(error: anyhow::Error) -> String {
    format!("{error:#}")
}

fn silence((): ()) -> String {
    String::new()
}

fn describe(game: &Game) -> String {
    let position = game.position();
    format!("{}\nRules: {}\nFen: {position}", position.diagram(), game.rules())
}
