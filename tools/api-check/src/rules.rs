//! The root of `morris-core`.

use std::error::Error;
use std::fmt::Display;
use std::ops::{BitAnd, BitOr, DerefMut, Not, Sub};
use std::str::FromStr;

use morris_core::{
    Board, Color, Game, IllegalMove, MillProtection, Move, Moves, MovesIter, Outcome,
    ParseMoveError, ParsePointError, ParsePositionError, Phase, Point, Points, PointsIter,
    Position, PositionFormat, PositionFormatError, Reason, Rules, RulesError, Setup, SetupError,
    Step, Symmetry, Turn, Variant,
};

use crate::bounds::{AutoTraits, CopyKey, Data, iterates};

implements!(Board, Symmetry, Step, Points: CopyKey);
implements!(Move, Outcome, Reason: CopyKey + Display);
implements!(Color, Phase, Point: CopyKey + Display + Ord);
implements!(Position, PositionFormat, Rules, Variant, MillProtection: CopyKey + Display + Default);
implements!(Setup, Turn: Data);
implements!(Game, Moves: Data + Default);
implements!(Game, Setup: From<Position>);
implements!(Rules: From<Variant>);
implements!(Color: Not<Output = Color>);
implements!(Points: Default + From<Point> + FromIterator<Point>);
implements!(Points: IntoIterator<Item = Point, IntoIter = PointsIter>);
implements!(Points: BitOr<Output = Points> + BitAnd<Output = Points> + Sub<Output = Points>);
implements!(Moves: DerefMut<Target = [Move]> + IntoIterator<Item = Move, IntoIter = MovesIter>);
implements!(&Moves: IntoIterator<Item = &'static Move, IntoIter = std::slice::Iter<'static, Move>>);
implements!(PointsIter: AutoTraits + Clone + ExactSizeIterator<Item = Point>);
implements!(MovesIter: AutoTraits + Clone + ExactSizeIterator<Item = Move>);

implements!(Move: FromStr<Err = ParseMoveError>);
implements!(Point: FromStr<Err = ParsePointError>);
implements!(Position: FromStr<Err = ParsePositionError>);
implements!(PositionFormat: FromStr<Err = PositionFormatError>);
implements!(Rules, Variant: FromStr<Err = RulesError>);

implements!(IllegalMove: Data + Error + Copy);
implements!(ParseMoveError, ParsePointError, PositionFormatError: Data + Error);
implements!(RulesError, SetupError: Data + Error);
implements!(ParsePositionError: Data + Error + From<SetupError>);

numbered!(Color: White, Black);
numbered!(MillProtection: UnlessAllInMills, Always, Never);
numbered!(Phase: Placing, Moving, Flying);
numbered!(PositionFormat: Morris, Gbgp, Sanmill, Mfen);
numbered!(Reason: TwoMen, Blocked, Repetition, NoCapture, FullBoard, Resignation);
numbered!(Step: Start, Drop, Take, Done);
numbered!(Variant: Nine, Twelve, Morabaraba, Lasker);

functions! {
    Board::size => fn(Board) -> u8;
    Board::points => fn(Board) -> Points;
    Board::neighbours => fn(Board, Point) -> Points;

    Symmetry::inverse => fn(Symmetry) -> Symmetry;
    Symmetry::map_point => fn(Symmetry, Point) -> Point;
    Symmetry::map_move => fn(Symmetry, Move) -> Move;

    Point::at => fn(u8, u8) -> Option<Point>;
    Point::file => fn(Point) -> u8;
    Point::rank => fn(Point) -> u8;

    Points::len => fn(Points) -> usize;
    Points::is_empty => fn(Points) -> bool;
    Points::contains => fn(Points, Point) -> bool;
    Points::iter => fn(Points) -> PointsIter;

    Move::place => fn(Point) -> Move;
    Move::shift => fn(Point, Point) -> Move;
    Move::taking => fn(Move, Point) -> Move;
    Move::taking_both => fn(Move, Point, Point) -> Move;
    Move::origin => fn(Move) -> Option<Point>;
    Move::destination => fn(Move) -> Point;
    Move::captures => fn(Move) -> Points;
    Move::is_capture => fn(Move) -> bool;
    Move::parse_list => fn(&str) -> Result<Vec<Move>, ParseMoveError>;

    Outcome::winner => fn(Outcome) -> Option<Color>;
    Outcome::reason => fn(Outcome) -> Reason;
    Outcome::result => fn(Outcome) -> &'static str;

    Rules::with_men => fn(Rules, u32) -> Result<Rules, RulesError>;
    Rules::with_draw_limit => fn(Rules, Option<u32>) -> Result<Rules, RulesError>;
    Rules::with_house_rule => fn(Rules, &str, &str) -> Result<Rules, RulesError>;
    Rules::house_rules => fn(&Rules) -> Vec<(&'static str, String)>;

    Position::new => fn(Rules) -> Position;
    Position::parse => fn(&str, Rules) -> Result<Position, ParsePositionError>;
    Position::parse_any => fn(&str, Rules) -> Result<Position, ParsePositionError>;
    Position::to_text => fn(&Position, PositionFormat) -> Result<String, PositionFormatError>;
    Position::rules => fn(&Position) -> Rules;
    Position::side_to_move => fn(&Position) -> Color;
    Position::men => fn(&Position, Color) -> Points;
    Position::in_hand => fn(&Position, Color) -> u32;
    Position::empty_points => fn(&Position) -> Points;
    Position::man_at => fn(&Position, Point) -> Option<Color>;
    Position::men_in_mills => fn(&Position, Color) -> Points;
    Position::phase => fn(&Position, Color) -> Phase;
    Position::quiet_plies => fn(&Position) -> u32;
    Position::move_number => fn(&Position) -> u32;
    Position::outcome => fn(&Position) -> Option<Outcome>;
    Position::legal_moves => fn(&Position) -> Moves;
    Position::after => fn(&Position, Move) -> Result<Position, IllegalMove>;
    Position::after_unchecked => fn(&Position, Move) -> Position;
    Position::transformed => fn(&Position, Symmetry) -> Position;
    Position::canonical => fn(&Position) -> Position;
    Position::repeats => fn(&Position, &Position) -> bool;
    Position::perft => fn(&Position, u32) -> u64;

    PositionFormat::detect => fn(&str) -> Option<PositionFormat>;

    Setup::new => fn(Rules) -> Setup;
    Setup::with_man => fn(Setup, Point, Option<Color>) -> Setup;
    Setup::with_hand => fn(Setup, Color, u32) -> Setup;
    Setup::with_side_to_move => fn(Setup, Color) -> Setup;
    Setup::with_quiet_plies => fn(Setup, u32) -> Setup;
    Setup::with_move_number => fn(Setup, u32) -> Setup;
    Setup::with_rules => fn(Setup, Rules) -> Setup;
    Setup::build => fn(&Setup) -> Result<Position, SetupError>;

    Game::new => fn(Rules) -> Game;
    Game::rules => fn(&Game) -> Rules;
    Game::start => fn(&Game) -> &Position;
    Game::position => fn(&Game) -> &Position;
    Game::positions => fn(&Game) -> &[Position];
    Game::moves => fn(&Game) -> &[Move];
    Game::outcome => fn(&Game) -> Option<Outcome>;
    Game::occurrences => fn(&Game) -> usize;
    Game::legal_moves => fn(&Game) -> Moves;
    Game::turn => fn(&Game) -> Result<Turn, IllegalMove>;
    Game::play => fn(&mut Game, Move) -> Result<(), IllegalMove>;
    Game::play_past_draw => fn(&mut Game, Move) -> Result<(), IllegalMove>;
    Game::undo => fn(&mut Game) -> Option<Move>;
    Game::resign => fn(&mut Game, Color) -> Result<(), IllegalMove>;
    Game::undo_resignation => fn(&mut Game) -> bool;

    Turn::new => fn(Position) -> Turn;
    Turn::position => fn(&Turn) -> &Position;
    Turn::step => fn(&Turn) -> Step;
    Turn::liftable => fn(&Turn) -> Points;
    Turn::destinations => fn(&Turn) -> Points;
    Turn::takeable => fn(&Turn) -> Points;
    Turn::lifted => fn(&Turn) -> Option<Point>;
    Turn::dropped => fn(&Turn) -> Option<Point>;
    Turn::taken => fn(&Turn) -> Points;
    Turn::man_at => fn(&Turn, Point) -> Option<Color>;
    Turn::finished => fn(&Turn) -> Option<Move>;
    Turn::lift => fn(&mut Turn, Point) -> Result<(), IllegalMove>;
    Turn::drop_on => fn(&mut Turn, Point) -> Result<(), IllegalMove>;
    Turn::take => fn(&mut Turn, Point) -> Result<(), IllegalMove>;
    Turn::take_back => fn(&mut Turn);
}

const RULES: Rules = Rules::new(Variant::Lasker)
    .with_diagonals(true)
    .with_flying(false)
    .with_mill_protection(MillProtection::Never)
    .with_double_capture(true)
    .with_repetition(false);
const _: (Variant, Board, u32) = (RULES.variant(), RULES.board(), RULES.men());
const _: (MillProtection, Option<u32>) = (RULES.mill_protection(), RULES.draw_limit());
const _: [bool; 3] = [RULES.diagonals(), RULES.flying(), RULES.double_capture()];
const _: [bool; 3] = [RULES.repetition(), RULES.moves_while_placing(), RULES.full_board_draws()];

fn generic_functions(board: Board, mv: Move, position: &Position, visit: impl FnMut(Move)) {
    iterates::<Points>(board.mills());
    iterates::<Symmetry>(board.symmetries());
    iterates::<Variant>(Variant::all());
    iterates::<Point>(mv.captures_in_order());
    position.for_each_move(visit)
}

fn colors_are_closed(color: Color) {
    let (Color::White | Color::Black) = color;
}

const _: [IllegalMove; 4] = [
    IllegalMove::EmptyHand,
    IllegalMove::MustPlace,
    IllegalMove::OnlyOneCapture,
    IllegalMove::OutOfOrder,
];
const _: [SetupError; 2] = [SetupError::BothSidesLost, SetupError::MoveNumberZero];
const _: ParsePositionError = ParsePositionError::PendingRemoval;

functions! {
    IllegalMove::GameOver => fn(Outcome) -> IllegalMove;
    IllegalMove::NotOwnMan => fn(Point) -> IllegalMove;
    IllegalMove::ManBlocked => fn(Point) -> IllegalMove;
    IllegalMove::Occupied => fn(Point) -> IllegalMove;
    IllegalMove::NotAdjacent => fn(Point, Point) -> IllegalMove;
    IllegalMove::MustCapture => fn(Point) -> IllegalMove;
    IllegalMove::MustCaptureTwo => fn(Point) -> IllegalMove;
    IllegalMove::NoMill => fn(Point) -> IllegalMove;
    IllegalMove::NotOpponentMan => fn(Point) -> IllegalMove;
    IllegalMove::InMill => fn(Point) -> IllegalMove;
    ParsePositionError::Unsupported => fn(&'static str) -> ParsePositionError;
    ParsePositionError::Setup => fn(SetupError) -> ParsePositionError;
    PositionFormatError::Unknown => fn(String) -> PositionFormatError;
    RulesError::UnknownVariant => fn(String) -> RulesError;
    RulesError::UnknownRule => fn(String) -> RulesError;
}

fn fields_of_errors(errors: (ParsePositionError, PositionFormatError, RulesError, SetupError)) {
    if let ParsePositionError::FieldCount { expected, found, .. } = errors.0 {
        let _: (usize, usize) = (expected, found);
    }
    if let ParsePositionError::Field { field, text, expected, .. } = errors.0 {
        let _: (&'static str, String, &'static str) = (field, text, expected);
    }
    if let PositionFormatError::CannotHold { format, reason, .. } = errors.1 {
        let _: (PositionFormat, &'static str) = (format, reason);
    }
    if let RulesError::BadValue { rule, value, .. } = errors.2 {
        let _: (String, String) = (rule, value);
    }
    if let SetupError::TooManyMen { color, men, limit, .. } = errors.3 {
        let _: (Color, u64, u32) = (color, men, limit);
    }
}
