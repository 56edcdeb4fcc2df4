//! Refuses a request that no position can meet, before any tables are asked for.

use anyhow::{bail, ensure};
use morris_core::internal::{MIN_MEN, RulesKey};
use morris_core::{Phase, Rules};

use super::selection::{Material, PlainValue, Selection};
use crate::output::note;

pub const IMPOSSIBLE: &str = "no position can meet the request";

/// `lists_all` is whether the request is for `--all`. Where only some of its materials are
/// impossible, each gets a warning.
pub fn check(selection: &Selection, rules: Rules, lists_all: bool) -> anyhow::Result<()> {
    ensure!(
        RulesKey::covers(&rules),
        "cannot label positions: mill-return=off and endgame-draw-limit cannot be solved"
    );
    if lists_all && selection.phases.contains(&Phase::Placing) {
        bail!("{IMPOSSIBLE}: --all lists positions with empty hands, which are not `placing`");
    }
    // A list also has the blessed losses, in which a move can give up the draw.
    if !lists_all && selection.critical && selection.value == Some(PlainValue::Loss) {
        bail!("{IMPOSSIBLE}: no move makes a lost position worse, so none is critical");
    }
    let obstacle = |material| obstacle(selection, material, rules, lists_all);
    let materials = match selection.names_material() {
        true => selection.materials.clone(),
        false => Material::all(rules).collect(),
    };
    if let Some(reasons) = materials.into_iter().map(obstacle).collect::<Option<Vec<_>>>() {
        bail!("{IMPOSSIBLE}: {}", reasons[0]);
    }
    for &material in &selection.materials {
        if let Some(reason) = obstacle(material) {
            note(format_args!("warning: {material} gives no position: {reason}"));
        }
    }
    Ok(())
}

/// Why no position of this material is in a phase that is wanted.
fn obstacle(
    selection: &Selection,
    material: Material,
    rules: Rules,
    lists_all: bool,
) -> Option<String> {
    let Material { mover, opponent } = material;
    if mover.min(opponent) < MIN_MEN {
        return Some("the game is over once a side has fewer than three men".into());
    }
    if mover.max(opponent) > rules.men() {
        return Some(format!("the rules `{rules}` give a side only {} men", rules.men()));
    }
    if !lists_all && selection.has_phase(Phase::Placing) {
        return None;
    }
    let phase = material.phase(rules);
    if !selection.has_phase(phase) {
        return Some(match phase {
            Phase::Flying => "a mover with three men flies, so the phase is `flying`".into(),
            _ if rules.flying() => "only a mover with three men flies".into(),
            _ => format!("nobody flies under the rules `{rules}`"),
        });
    }
    let fills_board = (mover + opponent) as usize == rules.board().points().len();
    // In Lasker the opponent may still hold some of those men.
    let is_over = fills_board && !rules.moves_while_placing();
    (is_over && !lists_all).then(|| format!("{material} fills the board, which ends the game"))
}
