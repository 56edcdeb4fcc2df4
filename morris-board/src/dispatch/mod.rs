mod actions;
mod job;
mod puzzles;
mod request;
mod reviews;
mod tabs;

use morris_core::{Game, Move};
use morris_engine::review::opening_plies;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::saves::{SaveId, Saves, Storage};
use crate::session::{MAX_IMPORT_BYTES, PlaySession, replay};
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
            Request::Values { tab, ply } => {
                let session = self.tabs.load(&tab)?;
                let moves = session.line().moves().get(..ply).ok_or(Error::NoSuchPly)?;
                job(replay(session.line(), moves)?, Task::Values)
            }
            Request::Record { tab } => {
                Reply::Ready(json!(self.tabs.load(&tab)?.record().to_string()))
            }
            Request::NextPuzzle { after, grade } => {
                Reply::Ready(puzzles::next(saves, after.as_ref(), grade)?)
            }
            Request::Mistake { tab, ply } => {
                let session = self.tabs.load(&tab)?;
                let review = self.reviews.of(session.line());
                job(session.line().clone(), Task::Mistake { review, ply })
            }
            Request::TryMove { puzzle, found, r#move } => {
                Reply::Ready(puzzles::try_move(saves, &puzzle, &found, r#move)?)
            }
        })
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
        Ok(match actions::apply(action, &mut session, &self.tabs.saves, &mut self.random)? {
            Effect::HalfMove(turn, so_far) => json!({ "half": views::half_move(&turn, so_far) }),
            Effect::Changed { warnings } => self.keep(tab, session, warnings),
        })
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
        Ok(self.keep(tab, session, Vec::from_iter(warning)))
    }

    fn review(&self, session: &PlaySession, tab: SaveId) -> Reply<Value> {
        let (game, result) = (session.line(), session.result_to_explain());
        let (review, record) = (self.reviews.of(game), session.record_to_review(game));
        if review.is_complete(game) && review.opening_plies() == opening_plies(&record) {
            return Reply::Ready(views::review(game, &review, result, None));
        }
        job(game.clone(), Task::ReviewStep { review, record, tab })
    }

    fn keep(&mut self, tab: &SaveId, mut session: PlaySession, warnings: Vec<String>) -> Value {
        let notices = [self.tabs.keep(tab, &mut session), warnings].concat();
        self.view(&session, notices)
    }

    fn view(&self, session: &PlaySession, mut notices: Vec<String>) -> Value {
        let tally = self.tabs.saves.tally().map_err(|error| notices.push(error.to_string()));
        json!(views::GameView::new(session, &tally.unwrap_or_default(), &notices))
    }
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
