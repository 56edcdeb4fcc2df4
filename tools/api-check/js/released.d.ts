// The declarations that release ee55b6c generated, without their comments. Where a member names a
// class, it names today's, since that is what a client holds.

import type * as now from "../../../bindings/js/index.js";

export type Color = "white" | "black";
export type Point = string;
export type Move = string;
export type GameResult = "1-0" | "0-1" | "1/2-1/2" | "*";
export interface Outcome {
  winner: Color | null;
  result: GameResult;
  reason: string;
}
export interface EngineOptions {
  level?: "easy" | "normal" | "hard";
  strength?: number;
  seed?: number;
  hashMegabytes?: number;
}
export interface Limits {
  depth?: number;
  nodes?: number;
  milliseconds?: number;
  lines?: number;
  moves?: Move[];
}
export interface Score {
  value: number;
  text: string;
}
export interface Line {
  moves: Move[];
  score: Score;
}
export interface Report {
  bestMove: Move | null;
  score: Score;
  lines: Line[];
  depth: number;
  nodes: number;
  milliseconds: number;
}
export interface Hint {
  bestMove: Move;
  text: string;
}
export interface ReviewedMove {
  move: Move;
  severity: "inaccuracy" | "mistake" | "blunder" | null;
  betterLine: Move[];
  explanation: string | null;
}
export interface Ply {
  move: Move;
  nags: number[];
  comments: string[];
  variations: Ply[][];
}
export interface ReadOptions {
  rules?: now.Rules | string;
  forcedRules?: now.Rules | string;
}
export declare class Engine {
  free(): void;
  [Symbol.dispose](): void;
  hint(game: now.Game, limits?: Limits | null): Hint | null;
  loadNetwork(file: Uint8Array | number[]): void;
  newGame(): void;
  constructor(options?: EngineOptions | null);
  review(
    record: now.GameRecord,
    limits?: Limits | null,
    progress?: ((share: number) => unknown) | null,
  ): now.Review;
  search(game: now.Game, limits: Limits, progress?: ((report: Report) => unknown) | null): Report;
}
export declare class Game {
  free(): void;
  [Symbol.dispose](): void;
  agreeDraw(): void;
  clone(): now.Game;
  static fromPosition(start: now.Position): now.Game;
  legalMoves(): Move[];
  loseOnTime(loser: Color): void;
  constructor(rules?: now.Rules | string | null);
  static parse(text: string): now.Game;
  play(move: string): void;
  resign(loser: Color): void;
  toString(): string;
  turn(): now.Turn;
  undoEnding(): boolean;
  undo(): Move | null;
  readonly moves: Move[];
  readonly outcome: Outcome | null;
  readonly position: now.Position;
  readonly positions: now.Position[];
  readonly rules: now.Rules;
}
export declare class GameRecord {
  free(): void;
  [Symbol.dispose](): void;
  addComment(ply: number, text: string): void;
  addNag(ply: number, nag: number): void;
  addVariation(ply: number, moves: Move[]): void;
  constructor(game: now.Game);
  static parse(input: string | Uint8Array, options?: ReadOptions | null): now.GameRecord;
  removeTag(name: string): void;
  setGame(game: now.Game): void;
  setResult(result: GameResult): void;
  setTag(name: string, value: string): void;
  tag(name: string): string | null;
  toGame(): now.Game;
  toString(): string;
  readonly introduction: string[];
  readonly plies: Ply[];
  readonly result: GameResult;
  readonly tags: [string, string][];
  readonly warnings: string[];
}
export declare class Position {
  free(): void;
  [Symbol.dispose](): void;
  after(move: string): now.Position;
  canonical(): now.Position;
  diagram(): string;
  evaluate(): number;
  inHand(side: Color): number;
  legalMoves(): Move[];
  manAt(point: string): Color | null;
  men(side: Color): Point[];
  constructor(text?: string | null, rules?: now.Rules | string | null);
  perft(depth: number): number;
  phase(side: Color): "placing" | "moving" | "flying";
  toString(): string;
  toText(format: string): string;
  turn(): now.Turn;
  readonly moveNumber: number;
  readonly outcome: Outcome | null;
  readonly quietPlies: number;
  readonly rules: now.Rules;
  readonly sideToMove: Color;
}
export declare class RecordReader {
  free(): void;
  [Symbol.dispose](): void;
  constructor(input: string | Uint8Array, options?: ReadOptions | null);
  read(): now.GameRecord | undefined;
}
export declare class Review {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  annotate(record: now.GameRecord): void;
  readonly advantage: number[];
  readonly basis: string;
  readonly conclusion: string | null;
  readonly decidingPly: number | null;
  readonly moves: ReviewedMove[];
  readonly scores: Score[];
}
export declare class Rules {
  free(): void;
  [Symbol.dispose](): void;
  neighbours(point: string): Point[];
  constructor(text?: now.Rules | string | null);
  toJSON(): string;
  toString(): string;
  withHouseRule(name: string, value: string): now.Rules;
  readonly houseRules: [string, string][];
  readonly men: number;
  readonly mills: Point[][];
  readonly points: Point[];
  readonly variant: string;
}
export declare class Turn {
  private constructor();
  free(): void;
  [Symbol.dispose](): void;
  dropOn(point: string): void;
  lift(point: string): void;
  manAt(point: string): Color | null;
  takeBack(): void;
  take(point: string): void;
  readonly closedMills: Point[][];
  readonly destinations: Point[];
  readonly move: Move | null;
  readonly liftable: Point[];
  readonly lifted: Point | null;
  readonly step: "start" | "drop" | "take" | "done";
  readonly takeable: Point[];
}
