// The games that count for the player's record. What the engine makes of each is kept, as that takes seconds.
import type { SummedUp } from "../engine/calls.ts";
import { allGames, type Game } from "./games.ts";
import { cache, read } from "./storage.ts";

const FEWEST_MOVES = 10;
const MOST_GAMES = 50;

type Kept = { changed: number; value: SummedUp | null };

/** The browser may refuse to store one, and the record would then wait for it for ever. */
const inMemory = new Map<string, Kept>();
const keyOf = ({ id }: Game) => `screen:${id}:summary`;

/** Oldest first. A game that the app has led is not the player's own. */
export const ownGames = () =>
  allGames()
    .filter(({ kind, remarks }) => kind === "play" || remarks !== undefined)
    .filter(({ transcript }) => transcript?.game === "klondike" && transcript.moves.length >= FEWEST_MOVES)
    .slice(0, MOST_GAMES)
    .reverse();

/** Null if it cannot be reviewed, and undefined if that has yet to be tried. */
export function summaryOf(game: Game): SummedUp | null | undefined {
  const kept = inMemory.get(game.id) ?? (read(keyOf(game)) as Kept | undefined);
  return kept?.changed === game.changed ? kept.value : undefined;
}

export function keepSummary(game: Game, value: SummedUp | null) {
  const kept = { changed: game.changed, value };
  inMemory.set(game.id, kept);
  cache(keyOf(game), kept);
}
