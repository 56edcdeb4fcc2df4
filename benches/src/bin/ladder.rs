//! Plays each step of the ladder against the one below it, from the start and with both colours.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use morris_core::{Color, Game, Move, Rules};
use morris_engine::{Engine, Level, Limits, Strength};
use rayon::prelude::*;

/// Measures how far apart the engine's strengths are, by playing each against the one below it
#[derive(Parser)]
struct Args {
    /// The players, weakest first: a strength from 1 to 10, easy, normal, hard or greedy. Greedy
    /// takes a man if it can, and otherwise moves at random [default: greedy, then 1 to 10]
    players: Vec<Player>,
    /// Games for each pair of players
    #[arg(long, default_value_t = 400)]
    games: u64,
    /// Positions that the search for each move may visit
    #[arg(long, default_value_t = 250_000)]
    nodes: u64,
    /// The rules: a variant and any changes to it, such as "twelve" or "nine flying=off"
    #[arg(long, default_value_t)]
    rules: Rules,
    /// The seed of the first game
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
}

#[derive(Clone, Copy)]
enum Player {
    /// Takes a man if it can, and otherwise moves at random.
    Greedy,
    Step(Strength),
    Level(Level),
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = text.parse().map(Self::Step).ok().or(text.parse().map(Self::Level).ok());
        named
            .or((text == "greedy").then_some(Self::Greedy))
            .ok_or("write a strength from 1 to 10, easy, normal, hard or greedy")
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greedy => f.pad("greedy"),
            Self::Step(strength) => strength.fmt(f),
            Self::Level(level) => level.fmt(f),
        }
    }
}

impl Player {
    fn choose(
        self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        random: &mut Rng,
    ) -> Option<Move> {
        match self {
            Self::Greedy => {
                let captures: Vec<Move> =
                    game.legal_moves().into_iter().filter(|mv| mv.is_capture()).collect();
                return random.choice(captures).or_else(|| random.choice(game.legal_moves()));
            }
            Self::Step(strength) => engine.set_strength(Some(strength)),
            Self::Level(level) => engine.set_level(level),
        }
        engine.search(game, limits).best_move()
    }
}

/// 0 if `upper` wins, 1 for a draw and 2 if it loses.
fn play(upper: Player, lower: Player, seed: u64, args: &Args) -> Result<usize> {
    let upper_side = if seed.is_multiple_of(2) { Color::White } else { Color::Black };
    let (mut game, mut random) = (Game::new(args.rules), Rng::with_seed(seed));
    let mut players = [lower, upper].map(|player| (player, Engine::new()));
    players.iter_mut().for_each(|(_, engine)| engine.set_seed(random.u64(..)));
    let limits = Limits::new().with_nodes(args.nodes);
    while game.outcome().is_none() {
        let (player, engine) =
            &mut players[usize::from(game.position().side_to_move() == upper_side)];
        game.play(
            player
                .choose(engine, &game, &limits, &mut random)
                .context("no move in an unfinished game")?,
        )?;
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    Ok(winner.map_or(1, |winner| if winner == upper_side { 0 } else { 2 }))
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if args.players.is_empty() {
        args.players.extend([Player::Greedy].into_iter().chain(Strength::all().map(Player::Step)));
    }
    for (&lower, &upper) in args.players.iter().zip(&args.players[1..]) {
        let games = (0..args.games)
            .into_par_iter()
            .map(|nth| play(upper, lower, args.seed.wrapping_add(nth), &args));
        let mut results = [0u32; 3];
        games.collect::<Result<Vec<_>>>()?.into_iter().for_each(|result| results[result] += 1);
        let [won, drawn, lost] = results;
        let score = 50.0 * f64::from(2 * won + drawn) / args.games as f64;
        println!("{upper} against {lower}: +{won} ={drawn} -{lost}, {score:.1}%");
    }
    Ok(())
}
