// How a game is known, in the list and as a file.
import type { Game } from "./games.ts";

const NAMES = { help: "My game", play: "A game", solve: "A deal" };

export const nameOf = (game: Game) => game.name ?? NAMES[game.kind];

/** The date and the time of day here, as ISO 8601 writes them. */
export const localTime = (time: Date) => new Date(time.getTime() - 60_000 * time.getTimezoneOffset()).toJSON() ?? "";

/** Its name and its time, as the list has them, with no extension. */
export function fileNameOf(game: Game): string {
  const words = nameOf(game)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["solitaire"];
  const time = localTime(new Date(game.changed)).slice(0, 16).replace("T", "-").replace(":", "");
  return `${words.join("-").slice(0, 60)}-${time}`;
}
