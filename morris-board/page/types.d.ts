// What the server sends. Points are names such as "d6".

type Side = "white" | "black";

interface Settings {
  rules: string;
  /** Null between two people. */
  level: string | null;
  side: Side;
  first: Side | "die";
  tint: string;
}

/** Each house rule's value, by its name in rules text. */
type RuleSheet = Record<string, string>;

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
}

/** What the person to move can do. */
interface Turn {
  places: string[];
  reach: Record<string, string[]>;
  /** Why a man cannot be lifted. */
  stuck: Record<string, string>;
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

interface Table {
  settings: Settings;
  rules: RuleSheet;
  board: Board;
  frames: Frame[];
  turn: Turn | null;
  half: HalfMove | null;
  computerToMove: boolean;
  canUndo: boolean;
  /** What starting another game would cost. */
  warning: string | null;
  end: { headline: string; reason: string; result: string } | null;
  dice: [white: number, black: number] | null;
  tally: { level: string; wins: number; draws: number; losses: number }[];
  tallyNote: string | null;
  /** Why the last request changed nothing, or what it repaired. */
  notice: string | null;
}

interface Opened {
  tab: string;
  variants: Record<string, RuleSheet>;
  table: Table;
}

/** An exact value, for the side that moves. */
interface Verdict {
  value: "win" | "cursed-win" | "draw" | "blessed-loss" | "loss";
  plies: number | null;
}

interface RankedMove extends Verdict {
  move: Move;
}

interface Assessment {
  /** From -1 (Dark wins) to 1 (Light wins). */
  advantage: number;
  lines: { score: string; first: Move; moves: string }[];
}

interface Judgement {
  fault: { mark: string; name: string; better: string } | null;
  verdict: Verdict | null;
  decisive: boolean;
}

/** An analysis so far: an entry for each position searched, and for each move between them. */
interface Review {
  positions: Assessment[];
  moves: Judgement[];
}
