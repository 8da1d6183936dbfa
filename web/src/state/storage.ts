// JSON in localStorage. What the browser refuses to store is held in memory, for as long as the page is open.
import { tell } from "./telling.ts";

const PREFIX = "solitaire-solve:"; // other sites on this host share the storage
const unsaved = new Map<string, string>();

export const unsavedKeys = () => [...unsaved.keys()];

export function orNothing<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

export function keys(): string[] {
  const stored = (orNothing(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])].sort();
}

export const read = (key: string): unknown =>
  orNothing((): unknown => JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? ""));

const isTaken = (key: string, text: string) => orNothing(() => (localStorage.setItem(PREFIX + key, text), true));

/** The keys of what can be worked out again, of one game or of all. */
export const cachedKeys = (id = "") => keys().filter((key) => key.startsWith(id ? `screen:${id}:` : "screen:"));
export const cache = (key: string, value: object) => void isTaken(key, JSON.stringify(value));

/** Gives whether the browser has taken it. The cache makes way. */
export function write(key: string, value: object): boolean {
  const text = JSON.stringify(value);
  if (isTaken(key, text) ?? (cachedKeys().forEach(erase), isTaken(key, text))) unsaved.delete(key);
  else unsaved.set(key, text);
  tell();
  return !unsaved.has(key);
}

export function erase(key: string) {
  unsaved.delete(key);
  orNothing(() => localStorage.removeItem(PREFIX + key));
  tell();
}

let hasAsked = false;

/** Asks the browser not to delete it when space is short. Firefox asks the user in turn, so this waits for a game. */
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(console.warn);
  hasAsked = true;
}

/** Does the work if the app is open in no other window. Only a secure page can know that. */
export async function ifAlone(work: () => void) {
  if (!navigator.locks) return work();
  await navigator.locks.request(PREFIX, { ifAvailable: true }, (lock) => lock && work());
  await navigator.locks.request(PREFIX, { mode: "shared" }, () => new Promise(() => {})); // until the page goes
}
