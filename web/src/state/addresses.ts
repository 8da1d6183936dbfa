// What stands after the `#`, which a browser sends to no server.
import type { Game } from "./games.ts";

export const addressOf = (game: Game) => `#game/${game.id}/`;
export const reviewOf = (game: Game) => `#review/${game.id}/`;

/** In place of a screen that only led there, so that Back does not make the game again. */
export const goInstead = (game: Game) => location.replace(addressOf(game));

export function linkTo(text: string, { kind, undo }: Game): string {
  const fields = new URLSearchParams({ deal: text, ...(undo ? { undo: "yes" } : {}), for: kind });
  return `${location.origin}${location.pathname}#${fields.toString()}`;
}

export function linkIn(hash: string) {
  const { deal, undo, for: kind = "solve", ...rules } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return deal === undefined ? undefined : { text: deal, kind, rules, undo: undo === "yes" };
}
