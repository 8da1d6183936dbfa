// The user's games. A tap is stored before anything is done about it.
//
// A window sees another's writes only some time later, so it may write `game:ID` from an older state. Each window
// therefore also keeps its edits in a journal, a key that no other writes. The game is whichever stored state holds the
// most edits, with those added that it lacks.
import type { GameEvent } from "./events.ts";
import { askToPersist, cachedKeys, erase, keys, read, unsavedKeys, write } from "./storage.ts";

export type Kind = "help" | "play" | "solve";
/** Settings as a deal file spells them, or as JSON has them. */
export type Rules = Record<string, string | number | boolean | null>;

export interface Game {
  /** A game in format 1 is brought up to date when the engine next sees it. */
  format: 1 | 2;
  id: string;
  kind: Kind;
  changed: number;
  name: string | null;
  summary: string;
  /** For the list of games: the cards that show. */
  picture?: [card: string, x: number, y: number][];
  /** What the solver has found of it, which holds while the game was last `changed` at that time. */
  outcome?: { words: string; changed: number };
  /** As the command writes one in JSON. Null until a table has been given. */
  transcript: { game: string; rules: Rules; deal: string; moves: string[] } | null;
  /** The taps that have not yet gone into it. */
  inputs: GameEvent[];
  /** For help: whether the player can undo, how the first table was given, and the actions and cards since then. */
  undo: boolean;
  entry?: { isFresh: boolean; rules: Rules; answers: Record<string, unknown[]> } | null;
  said?: string[];
  toReplay?: string[];
  /** The advised actions left, whether they are made and wait for a card, and words for them. */
  plan?: string[];
  isMade?: boolean;
  note?: string;
  /** The moves that a correction has taken back here, until the player has done so too. */
  goBack?: string[];
  /** These fields before each of the last taps. */
  earlier?: object[];
  /** For a game from a recording: what was said of its reading, if anything. */
  remarks?: string;
  /** For a deal of the day: its date, rules and grade. */
  daily?: string;
  /** For a deal to solve: if nobody has chosen its draw, the rules at the other usual one. */
  otherRules?: Rules;
  /** How many of each window's edits it holds. */
  taken?: Record<string, number>;
}

type Edit = Pick<Game, "inputs" | "changed"> & Partial<Pick<Game, "undo">>;

interface Journal {
  window: string;
  edits: (Edit & { number: number })[];
  /** Just after the last of them. */
  game: Game;
}

export const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

const WINDOW = randomNumber().toString(36);
const keyOf = (id: string) => `game:${id}`;
const journalKeysOf = (id: string, all = keys()) => all.filter((key) => key.startsWith(`journal:${id}:`));
const editsIn = (game: Game) => Object.values(game.taken ?? {}).reduce((sum, count) => sum + count, 0);

export const isSaving = () => unsavedKeys().every((key) => key === "choices" || key === "puzzles");

/** As far as the list of games and the screens rely on it. One of a later format is not. */
export function isGame(value: unknown): value is Game {
  const { format, id, kind, changed, name, summary, transcript, inputs } = Object(value) as Game;
  return (
    [1, 2].includes(format) &&
    [id, name ?? "", summary].every((text) => typeof text === "string") &&
    /^[\w-]+$/.test(id) &&
    ["help", "play", "solve"].includes(kind) &&
    Number.isFinite(changed) &&
    [inputs, transcript ? transcript.moves : []].every(Array.isArray)
  );
}

function edited(game: Game, window: string, { number, inputs, ...changes }: Journal["edits"][number]): Game {
  return { ...game, ...changes, inputs: [...game.inputs, ...inputs], taken: { ...game.taken, [window]: number } };
}

export function gameWith(id: string, all = keys()): Game | undefined {
  const stored = read(keyOf(id));
  if (!isGame(stored)) return undefined;
  const journals = journalKeysOf(id, all).flatMap((key) => (read(key) as Journal | undefined) ?? []);
  const latest = journals.reduce((best, { game }) => (editsIn(game) > editsIn(best) ? game : best), stored);
  return journals
    .flatMap(({ window, edits }) => edits.map((edit) => ({ window, edit })))
    .filter(({ window, edit }) => edit.number > (latest.taken?.[window] ?? 0))
    .sort((one, other) => one.edit.changed - other.edit.changed)
    .reduce((game, { window, edit }) => edited(game, window, edit), latest);
}

export function allGames(): Game[] {
  const all = keys();
  const games = all.flatMap((key) => (key.startsWith(keyOf("")) && gameWith(key.slice(keyOf("").length), all)) || []);
  return games.sort((one, other) => other.changed - one.changed);
}

export function store(game: Game): boolean {
  askToPersist();
  return write(keyOf(game.id), game);
}

export function create(fields: Partial<Game> & { kind: Kind }): Game {
  const id = Date.now().toString(36) + randomNumber().toString(36);
  const blank = { name: null, summary: "New", transcript: null, inputs: [], undo: false };
  const game: Game = { ...blank, ...fields, format: 2, id, changed: Date.now() };
  store(game);
  return game;
}

export function edit(id: string, changes: Omit<Edit, "changed">) {
  const [before, key] = [gameWith(id), `journal:${id}:${WINDOW}`];
  if (!before) return;
  // Later than every edit that this window has seen, even if the clock has been set back.
  const changed = Math.max(Date.now(), before.changed + 1);
  const made = { ...changes, changed, number: (before.taken?.[WINDOW] ?? 0) + 1 };
  const game = edited(before, WINDOW, made);
  const edits = [...((read(key) as Journal | undefined)?.edits ?? []), made];
  write(key, { window: WINDOW, edits, game } satisfies Journal);
  store(game);
}

export const send = (id: string, ...inputs: GameEvent[]) => edit(id, { inputs });

/** A new game that goes on from this one with these events, so that this one stays as it is. */
export const branch = (game: Game, ...events: GameEvent[]) =>
  create({ ...game, inputs: [...game.inputs, ...events], taken: undefined });

/** What the engine has made of a game is stored only if that is still the game. Gives the game as it then is. */
export function settle(game: Game, changes: Partial<Game>): Game | undefined {
  if (JSON.stringify(gameWith(game.id)) !== JSON.stringify(game)) return undefined;
  const settled = { ...game, ...changes };
  if (JSON.stringify(settled) !== JSON.stringify(game)) store(settled);
  return settled;
}

export function noteOutcome(game: Game, words: string | undefined) {
  if (words) settle(game, { outcome: { words, changed: game.changed } });
}

export const rulesIn = ({ transcript, entry }: Game): Rules => transcript?.rules ?? entry?.rules ?? {};

export const standingOf = ({ outcome, changed, summary }: Game) =>
  outcome?.changed === changed ? String(outcome.words) : (summary.split(" · ")[0] ?? "");

export const remove = (id: string) => [keyOf(id), ...journalKeysOf(id), ...cachedKeys(id)].forEach(erase);

/** For when no other window is open, and so none can write an older state. */
export function dropJournals() {
  const journals = keys().filter((key) => key.startsWith("journal:"));
  for (const id of new Set(journals.map((key) => key.split(":")[1] ?? ""))) {
    const game = gameWith(id);
    if (game ? store(game) : !read(keyOf(id))) journalKeysOf(id).forEach(erase);
  }
}
