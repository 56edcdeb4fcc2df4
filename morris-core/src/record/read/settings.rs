//! Settings that name rules, such as `MayFly = false`, which come pasted beside a game.

use super::word::fold;
use crate::record::{ReadError, ReadErrorKind, tags};
use crate::{Rules, Variant, excerpt};

const LONGEST_VALUE: usize = 100;

#[derive(Clone, Copy)]
enum Meaning {
    Variant,
    /// The name of a variant, or else a number or a title.
    Game,
    TwelveMen,
    HouseRule(&'static str),
    /// A house rule, with its values for on and for off.
    Switch(&'static str, [&'static str; 2]),
    /// Sanmill's endgame limit, which counts only if it is below the ordinary one.
    ShorterEndgameLimit,
    MovesWhilePlacing,
    /// The values with which a full board is a draw, and those with which it is a loss.
    FullBoard(&'static [&'static str], &'static [&'static str]),
    /// A rule that Morris lacks, with the values that leave it out of the game.
    Only(&'static [&'static str]),
}

fn plain(name: &str) -> String {
    name.to_ascii_lowercase().replace(['-', '_'], "")
}

/// The names are those of Morris's options and house rules, and of Sanmill's options.
fn meaning(name: &str) -> Option<Meaning> {
    Some(match plain(name).as_str() {
        "variant" | "rules" | "ruleset" | "houserules" => Meaning::Variant,
        "game" | "gametype" => Meaning::Game,
        "twelvemensmorris" => Meaning::TwelveMen,
        "men" | "piecescount" => Meaning::HouseRule("men"),
        "diagonals" | "hasdiagonallines" => Meaning::HouseRule("diagonals"),
        "flying" | "mayfly" => Meaning::HouseRule("flying"),
        "millprotection" => Meaning::HouseRule("mill-protection"),
        "doublecapture" | "mayremovemultiple" => Meaning::HouseRule("double-capture"),
        "repetition" | "threefoldrepetitionrule" => Meaning::HouseRule("repetition"),
        "drawlimit" | "nmoverule" => Meaning::HouseRule("draw-limit"),
        "endgamedrawlimit" => Meaning::HouseRule("endgame-draw-limit"),
        "endgamenmoverule" => Meaning::ShorterEndgameLimit,
        "millreturn" => Meaning::HouseRule("mill-return"),
        "restrictrepeatedmillsformation" => Meaning::Switch("mill-return", ["off", "on"]),
        "mayremovefrommillsalways" => Meaning::Switch("mill-protection", ["never", "standard"]),
        "maymoveinplacingphase" => Meaning::MovesWhilePlacing,
        "boardfullaction" => Meaning::FullBoard(&["4", "agreetodraw"], &["0", "firstplayerlose"]),
        "iswhitelosebutnotdrawwhenboardfull" => Meaning::FullBoard(&["off"], &["on"]),
        "flypiececount" | "piecesatleastcount" => Meaning::Only(&["3"]),
        "stalemateaction" => Meaning::Only(&["0", "endwithstalemateloss"]),
        "islosebutnotchangesidewhennoway" => Meaning::Only(&["on"]),
        "millformationactioninplacingphase" => {
            Meaning::Only(&["0", "removeopponentspiecefromboard"])
        }
        "isdefendermovefirst"
        | "onetimeusemill"
        | "hasbannedlocations"
        | "mayonlyremoveunplacedpieceinplacingphase"
        | "stopplacingwhentwoemptysquares"
        | "custodiancaptureenabled"
        | "interventioncaptureenabled"
        | "leapcaptureenabled"
        | "enablecustodiancapture"
        | "enableinterventioncapture"
        | "enableleapcapture" => Meaning::Only(&["off"]),
        _ => return None,
    })
}

/// The value that the text after the name of a setting gives it.
fn value_in(text: &str, opens_line: bool, is_phrase: bool) -> Option<&str> {
    let is_switch = opens_line && ["true", "false", "on", "off"].contains(&text);
    let joints = [("=", true), ("value ", true), ("\":", true), (":", opens_line), ("", is_switch)];
    let mut joints = joints.into_iter().filter(|&(_, counts)| counts);
    let value =
        joints.find_map(|(joint, _)| text.strip_prefix(joint))?.trim_start_matches([' ', '"']);
    let ends = |letter| ",;\"=".contains(fold(letter)) || letter == ' ' && !is_phrase;
    let (value, sequel) = value.split_at(value.find(ends).unwrap_or(value.len()));
    Some(if sequel.starts_with('=') { value.rsplit_once(' ').unwrap_or_default().0 } else { value })
}

#[derive(Clone)]
struct RuleSetting {
    name: String,
    meaning: Meaning,
    value: String,
    line: u64,
}

/// The last value of each setting.
#[derive(Clone, Default)]
pub(super) struct RuleSettings(Vec<RuleSetting>);

impl RuleSettings {
    /// Takes a setting, unless its name is that of no rule.
    pub fn add(&mut self, name: &str, value: &str, line: u64) {
        let names_variant =
            || value.contains(char::is_alphabetic) && tags::parse_rules(value).is_some();
        if let Some(meaning) =
            meaning(name).filter(|meaning| !matches!(meaning, Meaning::Game) || names_variant())
        {
            self.put(RuleSetting {
                name: name.into(),
                meaning,
                value: value.chars().take(LONGEST_VALUE).collect(),
                line,
            });
        }
    }

    /// Takes each `NAME = VALUE`, `name NAME value VALUE` and `"NAME": VALUE` in `text`. A colon
    /// is common in prose, so a bare `NAME: VALUE` counts only as a line of its own.
    pub fn find_in(&mut self, text: &str, is_own_line: bool, line: u64) {
        let (mut rest, mut is_first) = (text, true);
        while let Some(start) = rest.find(tags::is_in_name) {
            let after = rest[start..].trim_start_matches(tags::is_in_name);
            let name = &rest[start..rest.len() - after.len()];
            rest = after;
            let opens_line = is_first && is_own_line;
            is_first &= !name.contains(char::is_alphabetic);
            if let Some(meaning) = meaning(name) {
                // The name of a variant has spaces in it, and house rules after it are found later.
                let is_phrase = matches!(meaning, Meaning::Variant | Meaning::Game);
                let after: String = after.chars().take(LONGEST_VALUE).collect();
                if let Some(value) = value_in(after.trim_start(), opens_line, is_phrase) {
                    self.add(name, value, line);
                }
            }
        }
    }

    pub fn extend(&mut self, later: &Self) {
        later.0.iter().cloned().for_each(|setting| self.put(setting));
    }

    fn put(&mut self, setting: RuleSetting) {
        let name = plain(&setting.name);
        self.0.retain(|old| plain(&old.name) != name);
        self.0.push(setting);
    }

    /// Fails if settings that come too late to be honoured would have changed `rules`.
    pub fn check_against(&self, rules: Rules) -> Result<(), ReadError> {
        match self.0.iter().find(|&setting| Self(vec![setting.clone()]).apply(rules) != Ok(rules)) {
            Some(late) => Err(late.error(ReadErrorKind::LateSetting)),
            None => Ok(()),
        }
    }

    /// What the settings make of `rules`.
    pub fn apply(&self, rules: Rules) -> Result<Rules, ReadError> {
        let refused = |setting: &RuleSetting| setting.error(ReadErrorKind::UnknownSetting);
        let (variants, others): (Vec<_>, Vec<_>) = (self.0.iter()).partition(|setting| {
            matches!(setting.meaning, Meaning::Variant | Meaning::Game | Meaning::TwelveMen)
        });
        let Some(last) = self.0.last() else { return Ok(rules) };
        let mut wanted = WantedRules::from(rules);
        for setting in variants.into_iter().chain(others) {
            wanted = wanted.with(setting).ok_or_else(|| refused(setting))?;
        }
        wanted.plainest_rules().ok_or_else(|| refused(last))
    }
}

impl RuleSetting {
    fn error(&self, kind: fn(String) -> ReadErrorKind) -> ReadError {
        ReadError::new(
            self.line,
            kind(format!("{} = {}", excerpt(&self.name), excerpt(&self.value))),
        )
    }
}

/// Rules, with the traits that no house rule can give.
#[derive(Clone, Copy)]
struct WantedRules {
    rules: Rules,
    moves_while_placing: bool,
    full_board_draws: bool,
    endgame_limit_only_shortens: bool,
}

impl From<Rules> for WantedRules {
    fn from(rules: Rules) -> Self {
        Self {
            rules,
            moves_while_placing: rules.moves_while_placing(),
            full_board_draws: rules.full_board_draws(),
            endgame_limit_only_shortens: false,
        }
    }
}

impl WantedRules {
    fn with(self, setting: &RuleSetting) -> Option<Self> {
        let value = setting.value.trim_end_matches('.').to_ascii_lowercase();
        // Sanmill prints a choice as `Type.value`.
        let value = match value.strip_prefix(&(plain(&setting.name) + ".")).unwrap_or(&value) {
            "true" | "yes" => "on",
            "false" | "no" => "off",
            other => other,
        };
        let is_on = ["on", "off"].contains(&value).then_some(value == "on");
        let house_rule = |name, value| {
            Some(Self { rules: self.rules.with_house_rule(name, value).ok()?, ..self })
        };
        match setting.meaning {
            Meaning::Variant if value.is_empty() => Some(self),
            Meaning::Variant | Meaning::Game => match tags::parse_rules(&setting.value)? {
                // To name the variant again takes no house rule away.
                named if named == Rules::new(self.rules.variant()) => Some(self),
                named => Some(named.into()),
            },
            Meaning::TwelveMen if is_on? => Some(Rules::new(Variant::Twelve).into()),
            Meaning::TwelveMen => Some(self),
            Meaning::HouseRule(name) => house_rule(name, value),
            Meaning::Switch(name, [on, off]) => house_rule(name, if is_on? { on } else { off }),
            Meaning::ShorterEndgameLimit => {
                let wanted = house_rule("endgame-draw-limit", value)?;
                Some(Self { endgame_limit_only_shortens: true, ..wanted })
            }
            Meaning::MovesWhilePlacing => Some(Self { moves_while_placing: is_on?, ..self }),
            Meaning::FullBoard(draws, _) if draws.contains(&value) => {
                Some(Self { full_board_draws: true, ..self })
            }
            Meaning::FullBoard(_, loses) => {
                loses.contains(&value).then_some(Self { full_board_draws: false, ..self })
            }
            Meaning::Only(harmless) => harmless.contains(&value).then_some(self),
        }
    }

    /// These rules, under the variant that needs the fewest house rules for them.
    fn plainest_rules(self) -> Option<Rules> {
        let mut rules = self.rules;
        let (endgame_limit, limit) = (rules.endgame_draw_limit(), rules.draw_limit());
        if endgame_limit == limit || self.endgame_limit_only_shortens && endgame_limit > limit {
            rules = rules.with_endgame_draw_limit(None).ok()?;
        }
        let can_fill_board = 2 * rules.men() as usize >= rules.board().points().len();
        let variants = [rules.variant()].into_iter().chain(Variant::all()).map(Rules::new);
        let fitting = variants.filter(|plain| {
            plain.moves_while_placing() == self.moves_while_placing
                && (plain.full_board_draws() == self.full_board_draws || !can_fill_board)
        });
        let spelled = fitting.filter_map(|plain| {
            let base = plain.with_men(rules.men()).ok()?.with_diagonals(rules.diagonals());
            let mut house_rules = rules.house_rules().into_iter();
            house_rules
                .try_fold(base, |base, (name, value)| base.with_house_rule(name, &value).ok())
        });
        spelled.min_by_key(|rules| rules.house_rules().len())
    }
}
