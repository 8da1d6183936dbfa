// The last screen of each recent game, which shows at once on the next visit, before the engine has started.
import { allGames } from "./games.ts";
import { cache, cachedKeys, erase, read } from "./storage.ts";

const GAMES_KEPT = 20;

export interface Kept<Value> {
  question: string;
  value: Value;
}

export const keepScreen = (id: string, call: string, kept: Kept<unknown>) =>
  cache(`screen:${id}:${call}`, { ...kept, version: ENGINE.library });

export function keptScreen<Value>(id: string, call: string): Kept<Value> | undefined {
  const kept = read(`screen:${id}:${call}`) as (Kept<Value> & { version: string }) | null | undefined;
  return kept?.version === ENGINE.library ? kept : undefined;
}

export function dropOldScreens() {
  const recent = allGames().slice(0, GAMES_KEPT);
  cachedKeys()
    .filter((key) => !key.endsWith(":summary") && !recent.some(({ id }) => id === key.split(":")[1]))
    .forEach(erase);
}
