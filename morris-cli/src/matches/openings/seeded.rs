//! Random openings, the same on every machine.

use fastrand::Rng;
use morris_core::{Game, Rules};

use super::filter::OpeningFilter;

const DEFAULT_PLIES: [u16; 3] = [4, 6, 8];
/// After this many misses in a row, the openings of one length count as used up.
const MAX_MISSES: u32 = 2000;

pub fn generate(
    rules: Rules,
    seed: u64,
    plies: Option<u16>,
    wanted: usize,
    filter: &mut OpeningFilter,
) -> anyhow::Result<Vec<Game>> {
    let mut random = Rng::with_seed(seed);
    let mut openings = Vec::new();
    for plies in plies.map_or(DEFAULT_PLIES.into(), |plies| vec![plies]) {
        let mut misses = 0;
        while openings.len() < wanted && misses < MAX_MISSES {
            let game = random_game(rules, plies, &mut random)?;
            misses += 1;
            if filter.admits(&game)? {
                openings.push(game);
                misses = 0;
            }
        }
    }
    Ok(openings)
}

fn random_game(rules: Rules, plies: u16, random: &mut Rng) -> anyhow::Result<Game> {
    let mut game = Game::new(rules);
    while game.moves().len() < plies.into() && game.outcome().is_none() {
        let mut moves = game.legal_moves();
        // The generator's order may change between releases, and a seed's openings should not.
        moves.sort_by_key(|mv| {
            (mv.origin(), mv.destination(), mv.captures().iter().min(), mv.captures().iter().max())
        });
        game.play(moves[random.u32(..moves.len() as u32) as usize])?;
    }
    Ok(game)
}
