// What stands after the `#`, which a browser sends to no server.
import type { Game } from "./games.ts";

export const addressOf = (game: Game) => `#game/${game.id}/`;
export const reviewOf = (game: Game) => `#review/${game.id}/`;

/** In place of a screen that only led there, so that Back does not make the game again. */
export const goInstead = (game: Game) => location.replace(addressOf(game));

/** The deal comes last, after its `size`, so that a link shows whether it has lost its end or gained a full stop. */
export function linkTo(deal: string, { kind, undo, name }: Game): string {
  const fields = { size: String(deal.length), for: kind, ...(undo && { undo: "yes" }), ...(name && { name }), deal };
  return `${location.origin}${location.pathname}#${new URLSearchParams(fields).toString()}`;
}

const KINDS = ["solve", "play", "help"];
const LONGEST_NAME = 200;

export function linkIn(hash: string) {
  const fields = Object.fromEntries(new URLSearchParams(hash.slice(1).replace(/[.,;:!)\]>]+$/, "")));
  const { size, deal, undo, name, for: wanted = "solve", ...rest } = fields;
  if (deal === undefined && size === undefined) return undefined;
  const whole = size ? (new URLSearchParams(hash.slice(1)).get("deal") ?? "") : (deal ?? "");
  const kind = KINDS.find((one) => wanted && one.startsWith(wanted));
  // Links of the first release end with `for`, and may be cut within it.
  const isCut = size === "" || whole.length < Number(size) || wanted === "" || /&(f|fo|u|un|und|undo=?)?$/.test(hash);
  const rules = Object.fromEntries(Object.entries(rest).map(([rule, it]) => [rule, it === "null" ? null : it]));
  const text = size ? whole.slice(0, Number(size)) : whole;
  return { text, kind: kind ?? "solve", rules, undo: undo === "yes", name: name?.slice(0, LONGEST_NAME), isCut };
}
