import type { Place, Spot, Table } from "@pages/table.js";
import type { Path } from "../engine/calls.ts";

export interface Handle {
  /** Null for a pile's place, which has its face-down cards. */
  spot: Spot | null;
  place: Place;
  paths: Path[];
}

const PIXELS_OF_A_TAP = 10;
const REACH = 0.9; // in card widths, from a pile

/** From a card's corner to the pile that a move ends on: to its places, and to all between them and the card's spot. */
function distance(table: Table, x: number, y: number, { to }: Path): number {
  if (!to) return Infinity;
  const corners = [[to[3], to[4]], ...table.places.filter(([pile]) => pile === to[1]).map(([, x, y]) => [x, y])] as [
    number,
    number,
  ][];
  const outside = (value: number, ends: number[]) => Math.max(0, Math.min(...ends) - value, value - Math.max(...ends));
  const [across, down] = [
    outside(
      x,
      corners.map(([x]) => x),
    ),
    outside(
      y,
      corners.map(([, y]) => y),
    ),
  ];
  return Math.hypot(across, down / 1.4);
}

/** Follows a press to its end. That is a `tap`, or has carried a card and those on it, to `drop` them on a pile or `miss`. */
export function dragging(
  press: PointerEvent,
  table: Table,
  { spot, paths }: Handle,
  { tap, drop, miss }: { tap: () => void; drop: (path: Path) => void; miss: () => void },
) {
  const handle = press.currentTarget as HTMLElement;
  const [, source, lowest = 0, left = 0, top = 0] = (paths.length && spot) || [];
  const carried = [...table.cards]
    .filter(([, [, pile, layer]]) => pile === source && layer >= lowest)
    .map(([card]) => card);
  const pressed = new AbortController();
  let hasMoved = false;

  function follow({ clientX, clientY }: PointerEvent) {
    const [across, down] = [clientX - press.clientX, clientY - press.clientY];
    hasMoved ||= carried.length > 0 && Math.hypot(across, down) > PIXELS_OF_A_TAP;
    for (const card of hasMoved ? carried : []) {
      card.toggleAttribute("data-carried", true);
      card.style.translate = `${across}px ${down}px`;
    }
  }

  function letGo() {
    for (const card of carried) {
      card.removeAttribute("data-carried");
      card.style.translate = "";
    }
  }

  function end({ clientX, clientY, type }: PointerEvent) {
    pressed.abort();
    const [x, y] = [
      left + (clientX - press.clientX) / handle.offsetWidth,
      top + (clientY - press.clientY) / handle.offsetWidth,
    ];
    const away = (path: Path) => distance(table, x, y, path);
    const [nearest] = [...paths].sort((one, other) => away(one) - away(other));
    // A card that is put back where it was has not been dropped on the pile beside it.
    const isMeant = nearest && away(nearest) < Math.min(REACH, Math.hypot(x - left, y - top));
    if (type === "pointerup" && !hasMoved) return tap();
    if (type === "pointerup" && !isMeant && Math.hypot(x - left, y - top) > REACH) miss();
    if (type !== "pointerup" || !isMeant) return letGo();
    drop(nearest);
    setTimeout(letGo, 300); // the cards wait for the table to change, and then glide on from where they are
  }

  handle.setPointerCapture(press.pointerId);
  handle.addEventListener("pointermove", follow, pressed);
  for (const type of ["pointerup", "pointercancel"] as const) handle.addEventListener(type, end, pressed);
  return letGo;
}
