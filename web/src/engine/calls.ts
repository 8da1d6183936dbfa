// What web/bridge/calls.py takes and gives.
import type { Replay } from "@pages/replay.js";
import type { Picture, Spot } from "@pages/table.js";
import type { GameEvent } from "../state/events.ts";
import type { Game, Kind, Rules } from "../state/games.ts";

export interface Path {
  move: string;
  words: string;
  pile: string;
  from: Spot | null;
  to: Spot | null;
}

export interface Scene extends Picture {
  paths: Path[];
}

export interface Look {
  changes: Partial<Game>;
  refusal: string | null;
  scene: Scene;
  score?: string | null;
  passes?: string;
  won?: boolean;
}

export interface Ask {
  words: string;
  cards: string[];
  choices: [event: GameEvent, label: string][];
  pile: string;
}

export interface HelpLook extends Look {
  /** The pile of each known card, in words. */
  seen: Record<string, string>;
  outOfSight: string[];
  /** How far the real game must be taken back, after a correction. */
  goBack: string;
  ask: Ask | null;
  /** Either all that turn up no card, or the one that does, which `isMade` once a card of it has been given. */
  steps: string[];
  isMade?: boolean;
  /** Those of the first table that can be given again. */
  piles: [pile: string, name: string][];
  hasCounts: boolean;
  /** Whether the table was read from a picture, and is still to be confirmed. */
  isScanned?: boolean;
  /** Covered cards whose suits the picture did not show. */
  unsure?: string[];
  turned?: string[];
  talon?: { waste: string[]; stock: string[] };
  path?: Path | null;
  note?: string;
}

export interface PlayLook extends Look {
  /** Why a tap is refused: by card, by pile, or else under "". */
  refusals: Record<string, string>;
  /** In Moojub, the rule that applies now. */
  prompt: string;
  finish: string[];
}

export interface Ending {
  verdict: string;
  words: string;
  reason: string;
  mayRestart?: boolean;
}

export interface Shown {
  heading: { verdict: string; account: string };
  replay: Replay;
}

export type Box = [left: number, top: number, right: number, bottom: number];

/** A part of a picture, for a network to see at that width and height. */
export interface Glance {
  network: "finder" | "reader";
  box: Box;
  size: [number, number];
}

/** Work that needs these looks at a picture before it can go on, or that has its result. */
export interface Looking<Result> {
  looks: Glance[];
  result?: Result;
}

/** What a recording leaves open about its last table. */
export interface Question {
  name: "draw" | "stock";
  numbers: number[];
}

export type LiveView = Pick<HelpLook, "scene" | "steps" | "path" | "won" | "note"> & { isMirrored: boolean };

/** A position as its player has seen it. */
export type Puzzle = Pick<Game, "transcript"> & { obvious: string; tip: string; level: number };

export interface ShownPuzzle {
  scene: Scene;
  passes: string;
  waste: string[];
  stock: string[];
  /** `open` is for a move that only puts the choice off. */
  grade: "right" | "wrong" | "open" | null;
  words: string;
  path: Path | null;
}

export interface SummedUp {
  summary: object;
  puzzles: Puzzle[];
}

export interface Habit {
  kind: string;
  count: number;
  cost: number;
  words: string;
  tip: string | null;
  move: string;
  example: { game: number; number: number; why: string };
}

type Measured = { width: number; height: number; bytes: number };
type Frame = {
  seconds: number;
  since: number;
  lasts: number;
  size: number[];
  moved: string;
  changed: string;
  undo?: boolean;
};
type Of = { saved: Game };
type Timed = Of & { seconds: number };
type Row = (asked: { deal: unknown; rules: unknown; seconds: number }) => Record<string, unknown>;

export interface Calls {
  version: (asked: object) => { version: string };
  solve: Row;
  hint: Row;
  open: (asked: { rules: Rules; kind: string; text?: string; file?: string }) => Partial<Game> & { kind: Kind };
  prepareToScan: (asked: object) => object;
  scan: (
    asked: Measured & { rules: Rules; undo: boolean },
  ) => Looking<{ game: Partial<Game>; boxes: Record<string, Box> }>;
  scanInto: (asked: Measured & Of) => Looking<Partial<Game>>;
  watch: (asked: { rules: Rules; screenshots?: number }) => { rate: number; threshold: number };
  thumbnail: (asked: { width: number; height: number; seconds: number }) => { size: [number, number] };
  frame: (asked: Frame) => Looking<{ isInStep?: boolean; number?: number; game?: Partial<Game>; view?: LiveView }>;
  screenshot: (asked: Measured & { number: number }) => Looking<object>;
  watched: (asked: { undo: boolean; told: Record<string, number> }) => { games: Partial<Game>[]; question?: Question };
  thinkLive: (asked: { undo: boolean; seconds: number }) => { view: LiveView; ending: Ending | null };
  lookOn: (asked: { numbers: string[] }) => Looking<unknown>;
  write: (asked: Of) => { file: string; dealText: string; gameText: string };
  deal: (asked: { rules: Rules; grade: string | null; day: string | null; seed: number }) => Partial<Game>;
  play: (asked: Of) => PlayLook;
  describe: (asked: Of) => Partial<Game>;
  stuck: (asked: Timed) => { words: string };
  coach: (asked: Timed & { peeks: boolean; hints: boolean }) => {
    move: string | null;
    words: string;
    warning: string;
    back: number;
  };
  newPuzzle: (asked: { seed: number; level: number; tip: string | null; seconds: number }) => Puzzle;
  showPuzzle: (asked: { puzzle: Puzzle; answer: string | null; seconds: number }) => ShownPuzzle;
  sumUp: (asked: Timed) => SummedUp;
  record: (asked: { summaries: object[] }) => { words: string[]; accuracies: (number | null)[]; habits: Habit[] };
  tips: (asked: object) => { tips: [name: string, words: string][] };
  help: (asked: Of) => HelpLook;
  think: (asked: Timed) => { plan: string[]; ending: Ending | null };
  chances: (asked: Timed) => { rows: { words: string; worth: string }[]; limit: string | null };
  solution: (asked: Timed) => Shown & { verdict: string; file: string };
  review: (asked: Timed) => Shown & { isFresh: boolean };
}
