// The types of solver.js. Tests hold them to the library's own names, and to real rows.

/** Starts the solver in a worker. */
export function load(options?: LoadOptions): Promise<Solver>;

export interface LoadOptions {
  /** Is told the share of the solver's files that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** A copy of the folder `engine`, if a bundler has left that behind: an address of the page's origin, or in Node a path. */
  engine?: string | URL;
}

/** Calls are answered in turn. Bad input rejects with an error whose `name` is `InputError`. */
export interface Solver {
  readonly version: string;
  /** Says whether a deal can be won, and how. Every card must be known. `rules` override the deal's own. */
  solve(this: void, deal: Deal, rules?: Rules, options?: Options): Promise<SolveRow>;
  /** Gives advice for Klondike, from the cards that have shown in a game number or a transcript, or all that a position gives. */
  hint(this: void, deal: Deal, rules?: Rules, options?: Options): Promise<HintRow>;
  /** Frees its memory, and rejects what is not yet answered. A later call starts it again. */
  close(this: void): void;
}

export interface Options {
  /** The time limit, at which the verdict is `unknown`. It is 60 by default. */
  seconds?: number;
  /** Cancels the call, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

export type Game = "klondike" | "moojub";
/** Whose game numbers a seed is one of. */
export type Shuffle = "pysolfc" | "pysolfc-ms" | "solvitaire" | "klondike-solver" | "greenfelt" | "microsoft" | "kpat";
/** `won` and `lost` are for Moojub's forced play. */
export type Verdict = "winnable" | "unwinnable" | "unknown" | "won" | "lost";
/** A rank and a suit, such as `7H` or `TS`; or `??` if it is not known. */
export type Card = string;
/** `draw`, `redeal`, Moojub's `deal`, or a card with its two piles, such as `7H w t3` or `AC t1 f`. */
export type Move = string;

export interface KlondikeRules {
  /** The cards turned by a draw, from 1 to 24. */
  draw: number;
  /** The times through the stock; null is no limit. */
  passes: number | null;
  /** Whether foundation cards may come back. */
  worry_back: boolean;
  /** What may fill an empty column. */
  spaces?: "kings" | "any";
  scoring?: "vegas" | "standard" | null;
}

export interface MoojubRules {
  play: "forced" | "free";
  /** 1 or 2. */
  decks: number;
}

/** Any that is left out is the deal's own, or else the usual one. */
export type Rules =
  | (Partial<KlondikeRules> & { game?: "klondike"; shuffle?: Shuffle })
  | (Partial<MoojubRules> & { game?: "moojub"; shuffle?: Shuffle });

/** A game number, the text of a deal or a transcript, or an object. A number above 2^53 must be a string or a bigint. */
export type Deal = string | number | bigint | Position | Transcript | Level;

interface Ruled {
  game?: Game;
  rules?: Partial<KlondikeRules> | Partial<MoojubRules>;
}

/** A table as it stands. */
export interface Position extends Ruled {
  /** Each with its bottom card first. */
  columns: readonly (readonly Card[])[];
  /** How many cards of each column are face down. */
  hidden?: readonly number[];
  /** In the order that they will be drawn. */
  stock?: readonly Card[];
  /** Its top card is last. */
  waste?: readonly Card[];
  /** The top card of each that has one. */
  foundations?: readonly Card[];
  /** The pass through the stock, from 1. */
  current_pass?: number;
}

/** The text of a deal, or a game number, with the moves made since. It stands for the position after them. */
export type Transcript = Ruled & { moves: readonly Move[] } & (
    { deal: string } | { shuffle: Shuffle; seed: string | number | bigint }
  );

/** One of the `levels` of a pack, which stands for its fresh deal. An older one has no `rules`: give its pack's. */
export interface Level extends Ruled {
  level: number;
  rating: number;
  shuffle: Shuffle | null;
  seed: string | null;
  /** Only for a deal from a file, as is `title`. */
  line?: number;
  title?: string | null;
  /** All 52, in row order. */
  cards: readonly Card[];
  /** The length of `moves`, which are a nearly shortest win. */
  par: number;
  moves: readonly Move[];
}

interface Row {
  format: 1;
  shuffle: Shuffle | null;
  /** The game number, if the deal has one. */
  seed: string | null;
  verdict: Verdict;
  /** Why it is lost, or which limit was met. The wording may change. */
  reason: string | null;
  /** The total under a scoring. */
  points: number | null;
  /** For a loss at a draw that nobody chose: the verdict at the other of draws 1 and 3. */
  other_draw?: { rules: KlondikeRules; verdict: Verdict };
}

interface Solution extends Row {
  goal: "win" | "shortest" | "max-score";
  /** From the position that was asked about; null if there is no line to show. */
  moves: Move[] | null;
  /** The number of moves, redeals aside. */
  length: number | null;
  /** The cards that are up after the moves, in Moojub and Vegas. */
  score: number | null;
  /** Whether the length or score is proved best. */
  optimal: boolean | null;
  lower_bound: number | null;
  backend: "dfs" | null;
  confirmed_by: null;
  /** The states that were searched. */
  nodes: number;
  seconds: number;
  version: string;
  title: string | null;
  /** The position that was asked about, as text. */
  deal: string;
  /** For a lost transcript: the verdict before its moves. */
  start_verdict?: Verdict;
}

/** The row of `solve --json`. */
export type SolveRow = Solution & ({ game: "klondike"; rules: KlondikeRules } | { game: "moojub"; rules: MoojubRules });

/** A figure is null where a limit left it unknown. */
export interface MoveOption {
  move: Move;
  /** From 0 to 1. */
  win_chance: number | null;
  /** In Vegas, the dollars to be expected. */
  mean_points: number | null;
}

/** The row of `hint --json`. Its `verdict` holds whatever the unseen cards are. */
export interface HintRow extends Row {
  game: "klondike";
  rules: KlondikeRules;
  /** The advised moves, up to the next new card. */
  plan: Move[];
  /** Best first. */
  options: MoveOption[];
  /** The hint in words. */
  advice: string;
  /** The reason for the plan, in a sentence. */
  why: string | null;
  /** The name of the tip that it is a case of. */
  tip: string | null;
  /** The best move that is no part of the plan. */
  runner_up: Move | null;
  /** How many of the given cards have not shown. */
  face_down_used: number;
  /** The doubts about a scanned table that keep the verdict `unknown`. */
  unsure: string[];
}

// Without this, the helper types above would be exported too.
export {};
