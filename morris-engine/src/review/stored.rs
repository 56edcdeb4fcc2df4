//! The serde forms that have a version or a name. Version 1 held English where version 2 has names,
//! and no known values.

use morris_core::Move;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::assessment::{Assessment, BestLine};
use super::basis::{Basis, Limitation};
use super::game_review::{Review, Revision};
use super::hint::Hint;
use super::judgement::Judgement;
use super::outlook::Outlook;
use super::reason::HintReason;
use crate::{Known, Source, Value, Verdict};

const VERSION: u32 = 2;
const UNKNOWN_VERSION: &str = "it is of a version that this release does not know";

#[derive(Serialize, Deserialize)]
pub struct StoredReview {
    version: u32,
    game_length: usize,
    opening_plies: usize,
    positions: Vec<Assessment>,
    moves: Vec<Judgement>,
    revisions: Option<Vec<Revision>>,
}

impl From<Review> for StoredReview {
    fn from(Review { positions, moves, revisions, game_length, opening_plies }: Review) -> Self {
        let revisions = Some(revisions);
        Self { version: VERSION, game_length, opening_plies, positions, moves, revisions }
    }
}

impl TryFrom<StoredReview> for Review {
    type Error = &'static str;

    fn try_from(stored: StoredReview) -> Result<Self, Self::Error> {
        let StoredReview {
            version,
            game_length,
            opening_plies,
            mut positions,
            mut moves,
            revisions,
        } = stored;
        let revisions = match (version, revisions) {
            (1, None) => {
                let mut judgements = moves.iter_mut();
                for assessment in &mut positions {
                    add_known_values(assessment, judgements.next());
                }
                Vec::new()
            }
            (VERSION, Some(revisions)) => revisions,
            _ => return Err(UNKNOWN_VERSION),
        };
        let leads_on = |(judgement, pair): (&Judgement, &[Assessment])| {
            pair[0].position.after(judgement.played()) == Ok(pair[1].position)
        };
        let fits = |Revision { position, earlier, .. }: &Revision| {
            positions.get(*position).is_some_and(|now| now.position == earlier.position)
        };
        let is_one_game = moves.len() == positions.len().saturating_sub(1)
            && moves.iter().zip(positions.windows(2)).all(leads_on)
            && revisions.is_sorted_by_key(|revision| revision.cause)
            && revisions.iter().all(|it| fits(it) && it.position < it.cause);
        is_one_game
            .then_some(Self { positions, moves, revisions, game_length, opening_plies })
            .ok_or("the moves of the review do not lead from one position to the next")
    }
}

fn add_known_values(assessment: &mut Assessment, judgement: Option<&mut Judgement>) {
    let mover = assessment.position.side_to_move();
    let known = |verdict: Option<Verdict>, score: super::WhiteScore| {
        let proof = Known::from_proof(score.for_side(mover).as_number());
        Known::firmest([verdict.map(Known::from_tables), proof])
    };
    let better = judgement.and_then(|it| it.mistake.as_mut()).map(|mistake| &mut mistake.better);
    for BestLine { score, verdict, known: line_known, .. } in
        assessment.lines.iter_mut().chain(better)
    {
        *line_known = known(*verdict, *score);
    }
    assessment.known = if assessment.ends_drawn {
        Some(Known::exactly(Value::Draw, Source::ForcedEnd))
    } else {
        known(assessment.verdict, assessment.score)
    };
}

#[derive(Serialize, Deserialize)]
pub struct StoredHint {
    /// Version 1 did not say so.
    version: Option<u32>,
    best_move: Move,
    reply: Option<Move>,
    outlook: Option<Outlook>,
    /// For those who read the form in another language. The three fields below are read back.
    #[serde(skip_deserializing)]
    reasons: Vec<HintReason>,
    tactic: Option<HintReason>,
    plan: Option<HintReason>,
    necessity: Option<HintReason>,
    is_lost: bool,
    is_certain: bool,
    basis: Basis,
}

impl From<Hint> for StoredHint {
    fn from(hint: Hint) -> Self {
        let (version, is_lost, reasons) = (Some(VERSION), hint.is_lost(), hint.reasons().collect());
        let Hint { best_move, reply, outlook, tactic, plan, necessity, is_certain, basis } = hint;
        let outlook = Some(outlook);
        Self {
            version,
            best_move,
            reply,
            outlook,
            reasons,
            tactic,
            plan,
            necessity,
            is_lost,
            is_certain,
            basis,
        }
    }
}

impl TryFrom<StoredHint> for Hint {
    type Error = &'static str;

    fn try_from(stored: StoredHint) -> Result<Self, Self::Error> {
        let outlook = match (stored.version, stored.outlook) {
            (None, _) if stored.necessity == Some(HintReason::OnlyWinningMove) => {
                Outlook::guessed(Value::Win)
            }
            (None, _) if !stored.is_lost => Outlook::guessed(Value::Draw),
            (None, _) if !stored.is_certain => Outlook::guessed(Value::Loss),
            (None, _) if stored.basis.positions_from_tables() > 0 => {
                Outlook::certain(Value::Loss, Source::Tables)
            }
            (None, _) => Outlook::certain(Value::Loss, Source::ForcedEnd),
            (Some(VERSION), Some(outlook)) => outlook,
            _ => return Err(UNKNOWN_VERSION),
        };
        let StoredHint { best_move, reply, tactic, plan, necessity, is_certain, basis, .. } =
            stored;
        Ok(Self { best_move, reply, outlook, tactic, plan, necessity, is_certain, basis })
    }
}

impl Serialize for HintReason {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for HintReason {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Serialize for Limitation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Limitation {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let named = [
            Self::NoTables,
            Self::OtherRules,
            Self::OtherDrawLimit,
            Self::PartialTables,
            Self::ImpossibleHands,
            Self::DamagedTables,
            Self::ValuesOnly,
            Self::UnsettledRepetition,
            Self::UnlearnedRules,
            Self::UnlearnedSetUp,
        ];
        let text = String::deserialize(from)?;
        Ok(named.into_iter().find(|known| known.name() == text).unwrap_or(Self::Other(text)))
    }
}
