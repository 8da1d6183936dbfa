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
  won?: boolean;
}

export interface Ask {
  words: string;
  cards: string[];
  choices: [event: GameEvent, label: string][];
  pile: string;
}

export interface HelpLook extends Look {
  seen: string[];
  ask: Ask | null;
  steps: string[];
  /** Those of the first table that can be given again. */
  piles: [pile: string, name: string][];
  turned?: string[];
  talon?: string[];
  path?: Path | null;
  note?: string;
}

export interface Ending {
  verdict: string;
  words: string;
  reason: string;
  mayRestart?: boolean;
}

export interface Shown {
  heading: { title: string; rules: string; verdict: string; account: string };
  replay: Replay;
}

type Of = { saved: Game };
type Timed = Of & { seconds: number };
type Row = (asked: { deal: unknown; rules: unknown; seconds: number }) => Record<string, unknown>;

export interface Calls {
  version: (asked: object) => { version: string };
  solve: Row;
  hint: Row;
  open: (asked: { rules: Rules; kind: string; text?: string; file?: string }) => Partial<Game> & { kind: Kind };
  write: (asked: Of) => { file: string; dealText: string; gameText: string };
  deal: (asked: { rules: Rules; grade: string | null; day: string | null; seed: number }) => Partial<Game>;
  play: (asked: Of) => Look & { length: number; finish: string[] };
  coach: (asked: Timed) => { verdict: string; move: string | null; words: string; back: number };
  help: (asked: Of) => HelpLook;
  think: (asked: Timed) => { plan: string[]; ending: Ending | null };
  chances: (asked: Timed) => { rows: { words: string; worth: string }[]; limit: string | null };
  solution: (asked: Timed) => Shown & { verdict: string; file: string };
  review: (asked: Timed) => Shown;
}
