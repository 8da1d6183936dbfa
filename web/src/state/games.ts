// The user's games, one key of localStorage each. A tap is written there before anything is done about it, and always
// onto what is stored at that moment, so that neither closing a tab nor a second tab loses one.
import { tell } from "./telling.ts";

export type Kind = "help" | "play" | "solve";
/** Settings as a deal file spells them, or as JSON has them. */
export type Rules = Record<string, string | number | boolean | null>;

export interface Game {
  format: 1;
  id: string;
  kind: Kind;
  changed: number;
  name: string | null;
  summary: string;
  /** As the command writes one in JSON. Null until a table has been given. */
  transcript: { game: string; moves: string[] } | null;
  /** The taps that have not yet gone into it. */
  inputs: string[];
  /** For help: whether the player can undo, how the table was given, the steps left, and the cards of the first. */
  undo: boolean;
  entry?: { isFresh: boolean; rules: Rules; taps: string[] } | null;
  plan?: string[];
  cards?: string[];
  /** Whether that step has been made, words for it, and these fields before the last taps. */
  isMade?: boolean;
  note?: string;
  earlier?: object[];
  /** For a deal of the day: its date, rules and grade. */
  daily?: string;
}

const PREFIX = "solitaire-solve:"; // other sites on this host share the storage
const GAME = `${PREFIX}game:`;
/** What the browser has refused to store. */
const unsaved = new Map<string, string>();

export const isSaving = () => ![...unsaved.keys()].some((key) => key.startsWith(GAME));

function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

const parsed = (key: string): unknown =>
  orNothing((): unknown => JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? ""));

function write(key: string, value: object) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  tell();
}

/** One of a later format is left as it is. */
export function gameWith(id: string): Game | undefined {
  const game = parsed(GAME + id) as Game | undefined;
  return game?.format === 1 && Array.isArray(game.inputs) ? game : undefined;
}

export function allGames(): Game[] {
  const keys = new Set([...(orNothing(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
  const games = [...keys].flatMap((key) => (key.startsWith(GAME) && gameWith(key.slice(GAME.length))) || []);
  return games.sort((one, other) => other.changed - one.changed);
}

export const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

export function create(fields: Partial<Game> & { kind: Kind }): Game {
  const id = Date.now().toString(36) + randomNumber().toString(36);
  const blank = { name: null, summary: "New", transcript: null, inputs: [], undo: false };
  const game: Game = { ...blank, ...fields, format: 1, id, changed: Date.now() };
  write(GAME + id, game);
  return game;
}

export function update(id: string, changes: (game: Game) => Partial<Game>) {
  const game = gameWith(id);
  if (game) write(GAME + id, { ...game, ...changes(game), changed: Date.now() });
}

export const send = (id: string, ...taps: string[]) => update(id, ({ inputs }) => ({ inputs: [...inputs, ...taps] }));

/** What the engine has made of a game is stored only if that is still the game. Gives the game as it then is. */
export function settle(game: Game, changes: Partial<Game>): Game | undefined {
  if (JSON.stringify(gameWith(game.id)) !== JSON.stringify(game)) return undefined;
  const settled = { ...game, ...changes };
  if (JSON.stringify(settled) !== JSON.stringify(game)) write(GAME + game.id, settled);
  return settled;
}

export function remove(id: string) {
  unsaved.delete(GAME + id);
  orNothing(() => localStorage.removeItem(GAME + id));
  tell();
}

export interface Choices {
  helpRules: Rules;
  undo: boolean;
  playRules: Rules;
  grade: string;
  warns: boolean;
}

const USUAL: Choices = { helpRules: { draw: "3" }, undo: true, playRules: { draw: "3" }, grade: "easy", warns: false };

export const choices = (): Choices => ({ ...USUAL, ...(parsed(`${PREFIX}choices`) as object | undefined) });
export const choose = (changes: Partial<Choices>) => write(`${PREFIX}choices`, { ...choices(), ...changes });
