// Shows a move before the engine has taken it.
import type { Spot } from "@pages/table.js";
import type { Scene } from "../engine/calls.ts";
import type { GameEvent } from "../state/events.ts";

/** The table after as many of these taps as only carry cards. What they turn up or make possible waits for the engine. */
export function ahead(scene: Scene, [tap, ...later]: GameEvent[]): Scene {
  const { from, to } = (tap?.type === "MakeMove" && scene.paths.find(({ move }) => move === tap.move)) || {};
  if (!from || !to) return tap ? { ...scene, paths: scene.paths.filter((path) => !path.from) } : scene;
  const isCarried = ([, pile, layer, x]: Spot) => pile === from[1] && layer >= from[2] && x === from[3];
  const spots = scene.spots.map((spot): Spot => {
    const [card, , layer, , y] = spot;
    return isCarried(spot) ? [card, to[1], to[2] + layer - from[2], to[3], to[4] + y - from[4], true] : spot;
  });
  const isTouched = (end: Spot | null) => [from, to].some((spot) => end?.[1] === spot[1] && end[3] === spot[3]);
  const paths = scene.paths.filter((path) => !isTouched(path.from) && !isTouched(path.to));
  return ahead({ ...scene, spots, paths }, later);
}
