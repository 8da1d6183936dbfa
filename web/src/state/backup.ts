// All games in one file, by which they go to another browser, or from Safari to the app on the home screen.
import { choices, choose, hasChosen } from "./choices.ts";
import { allGames, gameWith, isGame, store, type Game } from "./games.ts";
import { orNothing } from "./storage.ts";

const MARK = "solitaire-solve-games";

export const backup = () => JSON.stringify({ [MARK]: 1, choices: choices(), games: allGames() });

const textOf = (content: Blob) => content.text().catch(() => "");
export const isBackup = async (file: Blob) => (await textOf(file.slice(0, 100))).includes(`"${MARK}"`);

const holdsAllOf = (game: Game, other: Game) =>
  Object.entries(other.taken ?? {}).every(([window, count]) => count <= (game.taken?.[window] ?? 0));

/** Gives whether it had anything new. A game that has gone on both here and there is kept both ways. */
function add(game: Game): boolean {
  const here = gameWith(game.id);
  if (here && holdsAllOf(here, game)) return false;
  if (here && !holdsAllOf(game, here)) return add({ ...game, id: `${game.id}-2` });
  store(game);
  return true;
}

/** Adds the file's games to those that are here, and counts them. Undefined if it is no such file. */
export async function restore(file: Blob) {
  const text = (await isBackup(file)) ? await textOf(file) : "";
  const found = orNothing(() => JSON.parse(text) as { [MARK]?: unknown; choices?: object; games?: unknown } | null);
  if (found?.[MARK] !== 1 || !Array.isArray(found.games)) return undefined;
  if (!hasChosen()) choose({ ...found.choices });
  const games = found.games.filter(isGame);
  const added = games.filter(add).length;
  return { added, known: games.length - added, unread: found.games.length - games.length };
}
