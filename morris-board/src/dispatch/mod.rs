mod actions;
mod drafts;
mod exercises;
mod job;
mod request;
mod reviews;
mod tabs;

use morris_core::{Game, Move};
use morris_engine::review::opening_plies;
use serde_json::{Value, json};

use crate::draft::Draft;
use crate::error::{Error, Result};
use crate::saves::{BROWSER_GAMES, GameName, ListedGame, SaveId, Saves, Storage};
use crate::session::{MAX_IMPORT_BYTES, PlaySession, link_to, replay};
use crate::settings::Side;
use crate::views;
use actions::Effect;
use job::{Finding, Task};
pub use job::{Job, JobOutput};
use request::{GameAction, Request};
use reviews::RecentReviews;
use tabs::Tabs;

/// The size of the largest request. A record travels as a list of numbers, of up to four
/// characters for each byte.
pub const MAX_REQUEST_BYTES: usize = 5 * MAX_IMPORT_BYTES;

/// Answers the page. Requests and replies are JSON, and a reply is `{"ok": ...}` or
/// `{"error": "the reason, for the player"}`.
///
/// ```
/// use std::time::Duration;
///
/// use morris_board::{Computer, Dispatcher, MemoryStorage, Reply, Saves};
/// use morris_engine::{Control, Engine};
///
/// let computer = Computer::new(Duration::from_secs(1), Engine::new);
/// let mut dispatcher = Dispatcher::new(Saves::new(MemoryStorage::default()), 7);
/// let reply = match dispatcher.handle(r#"{"request": "open"}"#) {
///     Reply::Ready(reply) => reply,
///     Reply::NeedsJob(job) => dispatcher.finish(job.run(&computer, &Control::new())),
/// };
/// assert!(reply.starts_with(r#"{"ok":"#));
/// ```
pub struct Dispatcher<S> {
    tabs: Tabs<S>,
    reviews: RecentReviews,
    random: fastrand::Rng,
}

/// What becomes of a request.
#[derive(Debug)]
pub enum Reply<T = String> {
    /// The reply to send.
    Ready(T),
    /// The host runs the job, and passes its output to [`Dispatcher::finish`] for the reply. Other
    /// requests may be handled meanwhile.
    NeedsJob(Box<Job>),
}

impl<S: Storage> Dispatcher<S> {
    /// `entropy` is a random number, from which games get their names and seeds.
    pub fn new(saves: Saves<S>, entropy: u64) -> Self {
        let random = fastrand::Rng::with_seed(entropy);
        Self { tabs: Tabs::new(saves), reviews: RecentReviews::default(), random }
    }

    /// Answers a request. It never searches, so it is quick.
    pub fn handle(&mut self, request: &str) -> Reply {
        let request = serde_json::from_str(request).map_err(|_| Error::BadRequest);
        match request.and_then(|request| self.answer(request)) {
            Ok(Reply::NeedsJob(job)) => Reply::NeedsJob(job),
            Ok(Reply::Ready(answer)) => Reply::Ready(envelope(Ok(answer))),
            Err(error) => Reply::Ready(envelope(Err(views::refusal(&error)))),
        }
    }

    /// The reply to the request that needed a job.
    pub fn finish(&mut self, output: JobOutput) -> String {
        envelope(match output.0 {
            Finding::Move { tab, game, mv, warning } => {
                self.play_reply(&tab, &game, mv, warning).map_err(|error| error.to_string())
            }
            Finding::Review { game, review, tab, warning } => {
                let session = self.tabs.load(&tab).ok().filter(|session| *session.line() == game);
                let result = session.map(|session| session.result_to_explain()).unwrap_or_default();
                let view = views::review(&game, &review, result, warning);
                self.reviews.remember(game, review);
                Ok(view)
            }
            Finding::Answer(answer) => Ok(answer),
            Finding::Refusal(reason) => Err(reason),
        })
    }

    fn answer(&mut self, request: Request) -> Result<Reply<Value>> {
        let saves = &self.tabs.saves;
        Ok(match request {
            Request::Open { tab, taken } => Reply::Ready(self.open(tab, &taken)),
            Request::Act { tab, action } => Reply::Ready(self.act(&tab, action)?),
            Request::Reply { tab } => {
                let session = self.tabs.load(&tab)?;
                let Some(opponent) = session.opponent().filter(|_| session.computer_to_move())
                else {
                    return Ok(Reply::Ready(self.view(&session, Vec::new())));
                };
                job(session.line().clone(), Task::Reply { tab, opponent, seed: session.seed() })
            }
            Request::Hint { tab } => {
                let session = self.tabs.load(&tab)?;
                session.turn()?;
                job(session.line().clone(), Task::Hint)
            }
            Request::Review { tab } => self.review(&self.tabs.load(&tab)?, tab),
            Request::Values { tab, ply } => job(self.game_until(&tab, ply)?, Task::Values),
            Request::Explore { tab, ply } => job(self.game_until(&tab, ply)?, Task::Explore),
            Request::Prepare { rules, opponent } => job(Game::new(rules), Task::Prepare(opponent)),
            Request::Export { tab, ply } => {
                let (session, position) = (self.tabs.load(&tab)?, self.game_until(&tab, ply)?);
                Reply::Ready(json!({
                    "record": session.record().to_string(),
                    "gameLink": link_to(session.line()),
                    "positionLink": link_to(&Game::from(*position.position())),
                }))
            }
            Request::Preview { tab, text } => {
                let choices = *self.tabs.load(&tab)?.choices();
                let mut import = text.read(choices.rules)?;
                import.opponent = Some(None);
                let warnings = std::mem::take(&mut import.warnings);
                Reply::Ready(views::preview(&import.into_session(choices, 0, 0), &warnings))
            }
            Request::Games { tab } => Reply::Ready(self.games(&tab)?),
            Request::ListedRecord { tab, name } => {
                let is_own = name == name_of(&tab);
                let session = if is_own { self.tabs.load(&tab) } else { saves.listed_game(&name) };
                Reply::Ready(json!(session?.record().to_string()))
            }
            Request::Draft { tab, ply } => {
                Reply::Ready(views::draft(&Draft::to_edit(self.game_until(&tab, ply)?.position())))
            }
            Request::EditDraft { mut draft, edit } => {
                drafts::apply(&mut draft, edit);
                Reply::Ready(views::draft(&draft))
            }
            Request::BeginExercise { topic } => Reply::Ready(exercises::begin(saves, topic)?),
            Request::Mistakes { tab } => {
                let session = self.tabs.load(&tab)?;
                let (game, side) = (session.line(), session.own_side().map(Side));
                let (review, record) = (self.reviews.of(game), session.record_to_review(game));
                job(game.clone(), Task::Mistakes { review, record, side })
            }
            Request::Exercise { exercise, deed } => exercises::act(saves, exercise, deed)?,
            Request::ClearProgress => Reply::Ready(json!(saves.clear_puzzle_progress()?)),
        })
    }

    /// What is on the board, up to a position.
    fn game_until(&self, tab: &SaveId, ply: usize) -> Result<Game> {
        let session = self.tabs.load(tab)?;
        replay(session.line(), session.line().moves().get(..ply).ok_or(Error::NoSuchPly)?)
    }

    fn games(&self, tab: &SaveId) -> Result<Value> {
        let (name, session) = (name_of(tab), self.tabs.load(tab)?);
        let others = self.tabs.saves.other_games(&name);
        let current = (!session.is_blank()).then(|| {
            views::listed_game(&ListedGame { name, saved_at: None, session: Ok(session) })
        });
        Ok(
            json!({ "current": current, "others": Value::from_iter(others.iter().map(views::listed_game)) }),
        )
    }

    /// The tab's own game, else the latest that no tab shows, else a new one.
    fn open(&mut self, own: Option<SaveId>, taken: &[SaveId]) -> Value {
        let mut notices = Vec::new();
        let (tab, session) = match own.and_then(|tab| Some((self.tabs.load(&tab).ok()?, tab))) {
            Some((mut session, tab)) => {
                if self.tabs.is_unsaved(&tab) {
                    notices = self.tabs.keep(&tab, &mut session);
                }
                (tab, session)
            }
            None => self.tabs.adopt(taken, &mut self.random, &mut notices),
        };
        json!({ "tab": tab, "game": self.view(&session, notices), "choices": views::choices() })
    }

    fn act(&mut self, tab: &SaveId, action: GameAction) -> Result<Value> {
        let mut session = self.tabs.load(tab)?;
        // A result that could not be counted must not escape by an undo. `keep` tells of a failure.
        self.tabs.saves.settle(&mut session).ok();
        let (own, saves) = (name_of(tab), &self.tabs.saves);
        let effect = actions::apply(action, &mut session, &own, saves, &mut self.random)?;
        if let Effect::HalfMove(turn, so_far) = effect {
            return Ok(json!({ "half": views::half_move(&turn, so_far) }));
        }
        let mut notices = self.tabs.keep(tab, &mut session);
        if let Effect::Reopened(name) = effect
            && notices.is_empty()
        {
            notices.extend(self.tabs.saves.hand_on(&name).err().map(|error| error.to_string()));
        }
        Ok(self.view(&session, notices))
    }

    /// Plays the computer's move, if the board is still as it was when the search began.
    fn play_reply(
        &mut self,
        tab: &SaveId,
        searched: &Game,
        mv: Move,
        warning: Option<String>,
    ) -> Result<Value> {
        let mut session = self.tabs.load(tab)?;
        if session.computer_to_move() && session.line() == searched {
            session.play(mv)?;
        }
        let mut notices = self.tabs.keep(tab, &mut session);
        notices.extend(warning);
        Ok(self.view(&session, notices))
    }

    fn review(&self, session: &PlaySession, tab: SaveId) -> Reply<Value> {
        let (game, result) = (session.line(), session.result_to_explain());
        let (review, record) = (self.reviews.of(game), session.record_to_review(game));
        if review.is_complete(game) && review.opening_plies() == opening_plies(&record) {
            return Reply::Ready(views::review(game, &review, result, None));
        }
        job(game.clone(), Task::ReviewStep { review, record, tab })
    }

    fn view(&self, session: &PlaySession, notices: Vec<String>) -> Value {
        json!(views::GameView::new(session, self.tabs.saves.tally(), &notices))
    }
}

fn name_of(tab: &SaveId) -> GameName {
    GameName::new(BROWSER_GAMES, tab)
}

fn job(game: Game, task: Task) -> Reply<Value> {
    Reply::NeedsJob(Box::new(Job { game, task }))
}

fn envelope(answer: Result<Value, String>) -> String {
    let reply = match answer {
        Ok(answer) => json!({ "ok": answer }),
        Err(reason) => json!({ "error": reason }),
    };
    reply.to_string()
}
