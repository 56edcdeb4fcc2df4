// What the dispatcher sends. Points are names such as "d6".

type Reply = { ok: unknown } | { error: string };

/** Something that the host fetches, such as "the engine". Sizes are in bytes. */
interface Download {
  what: string;
  loaded: number;
  total: number;
}

type Side = "white" | "black";

interface Settings {
  rules: string;
  /** The opponent, or null between two people. */
  level: string | null;
  side: Side;
  first: Side | "die";
  tint: string;
}

interface Rules {
  text: string;
  variant: string;
  name: string;
  /** In words. */
  houseRules: string[];
  /** Each house rule's value, by its name in rules text. */
  sheet: Record<string, string>;
}

interface Move {
  text: string;
  from: string | null;
  to: string;
  takes: string[];
}

interface Force {
  hand: number;
  /** On the board and in hand. */
  men: number;
  phase: string;
}

/** What the person to move can do. */
interface Turn {
  places: string[];
  reach: Record<string, string[]>;
  /** Why a man cannot be lifted. */
  stuck: Record<string, string>;
}

/** A position to draw, and the move that led to it. */
interface Frame {
  position: string;
  mover: Side;
  number: number;
  men: Record<string, Side>;
  white: Force;
  black: Force;
  mills: string[][];
  move: Move | null;
  turn: Turn | null;
}

/** A move that waits for a man to be taken. */
interface HalfMove {
  frame: Frame & { move: Move };
  takeable: string[];
}

interface Board {
  size: number;
  points: Record<string, [file: number, rank: number]>;
  lines: [string, string][];
}

/** The positions of a game, a variation or a puzzle. */
interface LineView {
  rules: Rules;
  board: Board;
  frames: Frame[];
}

/** A tab's game, or the variation that is open in it. */
interface GameView {
  line: LineView;
  settings: Settings;
  /** What the player last chose for a new game. */
  choices: Settings;
  /** The rules of those choices. A loaded game may have others. */
  ownRules: Rules;
  /** Nothing has been done in it. */
  isBlank: boolean;
  isNewcomer: boolean;
  /** The side whose mistakes are the player's, or null for both. */
  ownSide: Side | null;
  /** The opponent to try after a win on the ladder. */
  nextStep: string | null;
  /** A loaded record's comment on each position. Most are empty. */
  comments: string[];
  isLoaded: boolean;
  names: Record<Side, string | null>;
  opponent: string | null;
  computer: Side | null;
  computerToMove: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** How many of the game's moves come before the open variation. */
  variationStart: number | null;
  variations: { ply: number; text: string }[];
  /** What starting another game would cost. */
  warning: string | null;
  end: { headline: string; reason: string; result: string } | null;
  /** What a loaded record says of a game that did not end on the board. */
  statedResult: string | null;
  dice: [white: number, black: number] | null;
  tally: { opponent: string; wins: number; draws: number; losses: number }[];
  tallyNote: string | null;
  tallyDamage: string | null;
  /** What was repaired, or could not be saved. */
  notice: string | null;
}

interface Choices {
  variants: Rules[];
  /** Morabaraba as tournaments play it. */
  tournament: Rules;
  levels: string[];
  steps: string[];
  /** Those that have drills, such as "7v4". */
  endings: string[];
  aim: string;
}

interface Opened {
  tab: string;
  choices: Choices;
  game: GameView;
}

/** An exact value, for the side that moves. */
interface Verdict {
  value: "win" | "cursed-win" | "draw" | "blessed-loss" | "loss" | "unproven";
  words: string;
  /** The move brings the win nearer, or sets a trap. */
  standsOut?: boolean;
}

interface MoveValue extends Verdict {
  move: Move;
}

interface Hint {
  /** A puzzle's hint names none. */
  move: Move | null;
  words: string;
  basis: string;
  isEstimate: boolean;
}

interface BestLine {
  first: Move;
  moves: string[];
  text: string;
}

interface Assessment {
  /** From -1 (Dark wins) to 1 (Light wins). */
  advantage: number;
  score: string;
  lines: (BestLine & { score: string })[];
}

interface Mistake {
  mark: string;
  name: string;
  /** It is worse than an inaccuracy, and so makes a puzzle. */
  isSerious: boolean;
  better: BestLine;
  explanation: string;
  isCertain: boolean;
}

interface Judgement {
  mistake: Mistake | null;
  verdict: Verdict | null;
}

/** A review so far: an entry for each position searched, and for each move between them. */
interface Review {
  positions: Assessment[];
  moves: Judgement[];
  complete: boolean;
  /** What the review rests on, and why it is not exact. */
  basis: string;
  exact: boolean;
  /** The index of the move that decided the game. */
  deciding: number | null;
  conclusion: string | null;
  notice: string | null;
}

interface GradeProgress {
  grade: number;
  solved: number;
  total: number;
}

/** The lesson, a puzzle or a drill. */
interface ExerciseView {
  /** What goes back with each deed. */
  exercise: unknown;
  kind: "lesson" | "puzzle" | "mistake" | "drill";
  line: LineView;
  side: Side;
  stage: "open" | "waiting" | "failed" | "done";
  /** Its place in a series. */
  title: string;
  headline: string;
  detail: string;
  about: string;
  isEstimate: boolean;
  isLast: boolean;
  /** A move to point at. */
  pointer: Move | null;
  progress: { grades: GradeProgress[]; chosen: number | null; damage: string | null } | null;
  notice: string | null;
}

/** A position that is being set up. */
interface DraftView {
  /** What goes back with each edit. */
  draft: unknown;
  frame: Frame;
  /** Why it cannot be played. */
  problem: string | null;
  /** What is odd about it. */
  doubt: string | null;
}

interface ExploredMove extends Verdict {
  move: string;
  /** Its mirror images. */
  same: string[];
  replies: string | null;
  losingShare: number | null;
  punishment: string | null;
}

interface Exploration {
  moves: ExploredMove[];
  /** What the values rest on, and where the book ends. */
  reach: string;
}

interface ListedGame {
  name: unknown;
  /** In milliseconds since 1970. */
  savedAt: number | null;
  players: string;
  standing: string;
  isReadable: boolean;
  isAtStake: boolean;
  isCurrent?: boolean;
}

/** What loading a text would give. */
interface Preview {
  read: string;
  warnings: string[];
}
