// It compiles only while the package's declarations offer all that the released ones did.

import type * as now from "../../../bindings/js/index.js";
import type * as was from "./released.js";

type Fits<From, To> = [From] extends [To] ? true : false;

// Assigning one method to another would let a parameter narrow or vanish, so they are taken apart.
type Keeps<Was, Now> = [Was, Now] extends [
  (...taken: infer WasTaken) => infer WasGiven,
  (...taken: infer NowTaken) => infer NowGiven,
]
  ? Fits<[WasTaken, NowGiven], [NowTaken, WasGiven]>
  : Fits<Now, Was>;

/** The names of the members that are gone, or that a released call no longer fits. */
type BrokenMembers<Was, Now> = {
  [Name in keyof Was]-?: Name extends keyof Now
    ? Keeps<Was[Name], Now[Name]> extends true
      ? never
      : Name
    : Name;
}[keyof Was];

type BrokenConstructor<Was, Now> = Was extends new (...taken: infer WasTaken) => unknown
  ? Now extends new (...taken: infer NowTaken) => unknown
    ? Fits<WasTaken, NowTaken> extends true
      ? never
      : "constructor"
    : "constructor"
  : never;

type BrokenClass<Was extends { prototype: unknown }, Now extends { prototype: unknown }> =
  | BrokenConstructor<Was, Now>
  | BrokenMembers<Omit<Was, "prototype">, Now>
  | BrokenMembers<Was["prototype"], Now["prototype"]>;

/** A client writes options, so they may widen but not narrow. */
type BrokenOptions<Was, Now> =
  Exclude<keyof Was, keyof Now> | (Fits<Was, Now> extends true ? never : "an option's type");

type Changed<Was, Now> = Fits<[Was, Now], [Now, Was]> extends true ? never : "its values";

/** The compiler's error quotes what is broken. */
type None<Broken extends never> = Broken;

export type Checks = [
  None<BrokenClass<typeof was.Engine, typeof now.Engine>>,
  None<BrokenClass<typeof was.Game, typeof now.Game>>,
  None<BrokenClass<typeof was.GameRecord, typeof now.GameRecord>>,
  None<BrokenClass<typeof was.Position, typeof now.Position>>,
  None<BrokenClass<typeof was.RecordReader, typeof now.RecordReader>>,
  None<BrokenClass<typeof was.Review, typeof now.Review>>,
  None<BrokenClass<typeof was.Rules, typeof now.Rules>>,
  None<BrokenClass<typeof was.Turn, typeof now.Turn>>,

  None<BrokenOptions<was.EngineOptions, now.EngineOptions>>,
  None<BrokenOptions<was.Limits, now.Limits>>,
  None<BrokenOptions<was.ReadOptions, now.ReadOptions>>,

  None<BrokenMembers<was.Hint, now.Hint>>,
  None<BrokenMembers<was.Line, now.Line>>,
  None<BrokenMembers<was.Outcome, now.Outcome>>,
  None<BrokenMembers<was.Ply, now.Ply>>,
  None<BrokenMembers<was.Report, now.Report>>,
  None<BrokenMembers<was.ReviewedMove, now.ReviewedMove>>,
  None<BrokenMembers<was.Score, now.Score>>,

  None<Changed<was.Color, now.Color>>,
  None<Changed<was.GameResult, now.GameResult>>,
  None<Changed<was.Move, now.Move>>,
  None<Changed<was.Point, now.Point>>,
];
