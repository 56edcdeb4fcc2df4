//! The games that positions are drawn from. Players of several kinds meet, so that no one
//! style decides which positions arise.

use anyhow::{Context, bail, ensure};
use fastrand::Rng;
use morris_core::{Color, Game, Move, Phase, Position, Rules, Setup};
use morris_engine::tables::Tables;
use morris_engine::{Engine, Level, Limits};

use super::feasibility::IMPOSSIBLE;
use super::labels::LabelledPosition;
use super::selection::{Material, Selection};

const RANDOM_OPENING_PLIES: usize = 3;
/// Later plies mostly shuffle the same men about.
const PLIES_FROM_EMPTY_BOARD: usize = 70;
const PLIES_FROM_SETUP: usize = 12;
/// One move in this many is random, whoever plays.
const SLIP_INTERVAL: u32 = 30;
const SEARCH_NODES: u64 = 1000;

#[derive(Clone, Copy)]
enum PlayerKind {
    /// The engine at a level, with a small search.
    Engine(Level),
    /// Any move that keeps the exact value.
    Perfect,
}

const PLAYERS: [PlayerKind; 4] = [
    PlayerKind::Engine(Level::Easy),
    PlayerKind::Engine(Level::Normal),
    PlayerKind::Engine(Level::Hard),
    PlayerKind::Perfect,
];

pub struct GameSource<'a> {
    rules: Rules,
    tables: &'a Tables,
    selection: &'a Selection,
    from_empty_board: bool,
    /// The materials of random set-ups, for what whole games seldom reach.
    setups: Vec<Material>,
}

impl<'a> GameSource<'a> {
    pub fn new(rules: Rules, tables: &'a Tables, selection: &'a Selection) -> anyhow::Result<Self> {
        let is_solved = tables.rank_moves(&Position::new(rules))?.is_some();
        let wants_rare = selection.names_material()
            || !(selection.has_phase(Phase::Placing) || selection.has_phase(Phase::Moving));
        let from_empty_board = is_solved && (!wants_rare || selection.has_phase(Phase::Placing));
        let (endings, counts) = (selection.endings(rules), tables.counts_for(rules)?);
        let with_value = |material: &Material| {
            material.find_in(&counts).map(|counts| selection.count_with_value(counts))
        };
        let mut setups = endings.clone();
        setups.retain(|material| (wants_rare || !is_solved) && with_value(material) > Some(0));
        if !from_empty_board && setups.is_empty() {
            ensure!(
                endings.is_empty() || endings.iter().any(|ending| with_value(ending).is_none()),
                "{IMPOSSIBLE}: with both hands empty, these men never have that value"
            );
            bail!(
                "the tables hold no such positions for the rules `{rules}`: `morris solve` builds them"
            );
        }
        Ok(Self { rules, tables, selection, from_empty_board, setups })
    }

    fn random_setup(&self, material: Material, random: &mut Rng) -> anyhow::Result<Position> {
        let mover = if random.bool() { Color::White } else { Color::Black };
        let mut points: Vec<_> = self.rules.board().points().iter().collect();
        random.shuffle(&mut points);
        let men = (0..material.mover).map(|_| mover).chain((0..material.opponent).map(|_| !mover));
        let empty = Setup::new(self.rules).with_hand(mover, 0).with_hand(!mover, 0);
        let setup = men.zip(points).fold(empty, |setup, (man, at)| setup.with_man(at, Some(man)));
        Ok(setup.with_side_to_move(mover).with_move_number(self.rules.men() + 1).build()?)
    }

    /// A few positions of one game.
    pub fn sample(&self, mut random: Rng) -> anyhow::Result<Vec<LabelledPosition>> {
        let game = self.play(&mut random)?;
        self.selection.sample(&game, self.tables, &mut random)
    }

    fn play(&self, random: &mut Rng) -> anyhow::Result<Game> {
        let material = random.choice(&self.setups);
        let (mut game, random_plies, plies) = match material {
            Some(&material) if !self.from_empty_board || random.bool() => {
                (self.random_setup(material, random)?.into(), 0, PLIES_FROM_SETUP)
            }
            _ => (Game::new(self.rules), RANDOM_OPENING_PLIES, PLIES_FROM_EMPTY_BOARD),
        };
        let players = [(); 2].map(|()| PLAYERS[random.u32(..PLAYERS.len() as u32) as usize]);
        let mut engine = Engine::new();
        engine.set_hash_megabytes(1)?;
        engine.set_seed(random.u64(..));
        while game.outcome().is_none() && game.moves().len() < plies {
            let is_random = game.moves().len() < random_plies || random.u32(..SLIP_INTERVAL) == 0;
            let chosen = match players[game.position().side_to_move() as usize] {
                _ if is_random => None,
                PlayerKind::Perfect => self.keeping_move(game.position(), random)?,
                PlayerKind::Engine(level) => {
                    engine.set_level(level);
                    engine.search(&game, &Limits::new().with_nodes(SEARCH_NODES)).best_move()
                }
            };
            let mv = chosen.or_else(|| random.choice(game.legal_moves()));
            game.play(mv.context("no move in an unfinished game")?)?;
        }
        Ok(game)
    }

    fn keeping_move(&self, position: &Position, random: &mut Rng) -> anyhow::Result<Option<Move>> {
        let ranked = self.tables.rank_moves(position)?.unwrap_or_default();
        let labelled = LabelledPosition::new(*position, ranked);
        Ok(labelled.and_then(|moves| random.choice(moves.keeping_moves().collect::<Vec<_>>())))
    }
}
