export type Color = "white" | "black";
/** A point such as `d6`. */
export type Point = string;
/** A whole turn, such as `d6`, `d6-d5` or `g7xb6`. */
export type Move = string;
export type GameResult = "1-0" | "0-1" | "1/2-1/2" | "*";

export interface Outcome {
  winner: Color | null;
  result: GameResult;
  /** Such as `two-men`, `blocked`, `repetition`, `no-capture`, `full-board` or `resignation`. */
  reason: string;
}

export interface EngineOptions {
  level?: "easy" | "normal" | "hard";
  /** A step of the ladder, from 1 to 10, in place of the level. */
  strength?: number;
  /** Picks among equally good moves, and picks a weak level's mistakes. */
  seed?: number;
  /** 16 by default. */
  hashMegabytes?: number;
}

/** The first of `depth`, `nodes` and `milliseconds` to be reached ends a search. */
export interface Limits {
  depth?: number;
  nodes?: number;
  milliseconds?: number;
  /** How many of the best moves to report, each with its own score. */
  lines?: number;
  /** `search` chooses only among these, which must be legal. */
  moves?: Move[];
}

export interface Score {
  /**
   * Sorts as the scores do. A likely draw is near 0, a likely win 200 or more, and a forced win
   * about 30,000.
   */
  value: number;
  /** Such as `+0.35` for the value 35, or `+M5` for a win in five plies. */
  text: string;
}

export interface Line {
  moves: Move[];
  score: Score;
  /** The first move's result for its player, where that is certain. */
  known: { result: "win" | "draw" | "loss"; source: string } | null;
}

/** Scores are for the side to move. */
export interface Report {
  /** Null once the game is over. */
  bestMove: Move | null;
  score: Score;
  lines: Line[];
  depth: number;
  nodes: number;
  milliseconds: number;
}

export interface Hint {
  bestMove: Move;
  /** How the game stands, the move and its reasons, in words. */
  text: string;
  /** What the move does and why it must be played, by name, such as `blocks-mill`. */
  reasons: string[];
  /** The mover's known or likely result. */
  result: "win" | "draw" | "loss";
  /** What makes that result certain, `book` or `forced-end`, or null for an estimate. */
  source: string | null;
  /** Why the move's value is not exact, by name, such as `no-tables`. */
  limitations: string[];
}

export interface ReviewedMove {
  move: Move;
  /** Null for a sound move. */
  severity: "inaccuracy" | "mistake" | "blunder" | null;
  /** Whether the mark is certain, and no estimate. Null for a sound move. */
  isCertain: boolean | null;
  /** The better move, and the play expected after it. */
  betterLine: Move[];
  explanation: string | null;
}

/** What came of a move in a puzzle. */
export type Feedback =
  | { kind: "correct"; reply: Move; text: null }
  | { kind: "solved"; text: null }
  | {
      kind: "wrong";
      /** The move that was tried, then the reply, unless the move ends the game. */
      line: Move[];
      /** The solver's result after the move. A win is one that takes longer than the solution. */
      result: "win" | "draw" | "loss";
      is_proven: boolean;
      /** Why the move fails, in words. */
      text: string;
    };

export interface DrillAnswer {
  /** "playing", "passed" or "failed", once the reply is played. An estimate never fails a drill. */
  status: string;
  /** The computer's move, for you to play. */
  reply: Move | null;
  /** The player's result from here. It is certain if it has a source. */
  outlook: { result: "win" | "draw" | "loss"; percent: number; source: string | null };
  /** The same in a sentence. */
  text: string;
}

/** What `morris explore --json` prints, and its table as text. */
export interface Exploration {
  /** Every legal move or a mirror image of it, the best first. */
  moves: ExploredMove[];
  /** Where the values come from: `book`, `book-edge`, `beyond` or `game-over`. */
  reach: string;
  text: string;
}

export interface ExploredMove {
  move: Move;
  /** The other moves that lead to a mirror image of the same position. */
  same: Move[];
  /** Its exact value for its player, where that is known. */
  value: string | null;
  /** The number of the opponent's legal replies. */
  replies: number;
  /** How many of those lose, with no draw limit, where that is known. */
  losing_replies: number | null;
  /** Whether the move draws, and the reply that looks natural loses. */
  is_trap: boolean;
  /** The most natural of the losing replies, and the play that punishes it. */
  punishment: Move[];
}

/** A move of a record, with its notes. */
export interface Ply {
  move: Move;
  /** Glyphs as PGN numbers them: 1 is `!`, 2 is `?` and so on. */
  nags: number[];
  comments: string[];
  /** The lines that could have been played in its place. */
  variations: Ply[][];
}

export interface ReadOptions {
  /** For games that name none. */
  rules?: Rules | string;
  /** For all games, whatever they name. */
  forcedRules?: Rules | string;
}
