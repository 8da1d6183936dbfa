// Screenshots, however they arrive. They are held in memory only, and so are gone after a reload.
import { prepareToScan, scanned, stopWaitingToScan, type Shot } from "../vision/scanning.ts";
import { withPasses } from "../parts/rules.tsx";
import { goInstead } from "./addresses.ts";
import { choices } from "./choices.ts";
import { create } from "./games.ts";
import { tell } from "./telling.ts";

/** Where the service worker leaves a picture from the share sheet. */
const SHARED = "shared";

export const reading: { ending?: AbortController; error?: string } = {};
let latest: { id: string; shot: Shot } | undefined;

export const shotOf = (id: string) => (latest?.id === id ? latest.shot : undefined);
export const isPicture = (file: Blob) => file.type.startsWith("image/");

export function stopReading(error?: string) {
  reading.ending?.abort();
  Object.assign(reading, { ending: undefined, error });
  tell();
}

export async function readPicture(picture: Blob) {
  stopReading();
  const { signal } = (reading.ending = new AbortController());
  if (location.hash !== "#help") location.hash = "help";
  const { helpRules, undo } = choices();
  try {
    const { game, shot } = await scanned(picture, withPasses(helpRules), undo, signal);
    if (signal.aborted) return;
    if (latest) URL.revokeObjectURL(latest.shot.address);
    const made = create({ ...game, kind: "help" });
    latest = { id: made.id, shot };
    goInstead(made);
    stopReading();
  } catch (error) {
    if (!signal.aborted) stopReading((error as Error).message);
  }
}

export async function readClipboard() {
  const items = await navigator.clipboard.read().catch(() => undefined);
  for (const item of items ?? []) {
    const type = item.types.find((one) => one.startsWith("image/"));
    if (type) return readPicture(await item.getType(type));
  }
  stopReading(items ? "no picture has been copied" : "the browser did not let the app see what has been copied");
}

async function readShared() {
  const cache = await caches.open(SHARED);
  const picture = await (await cache.match(SHARED))?.blob();
  await cache.delete(SHARED);
  if (picture) await readPicture(picture);
  else stopReading("no picture has arrived; share it again");
}

/** A picture may be pasted or dropped on any screen. */
export function welcomePictures() {
  const take = (event: Event, data: DataTransfer | null) => {
    const file = [...(data?.files ?? [])].find((one) => isPicture(one) || location.hash === "#help");
    if (event.defaultPrevented || !data?.types.includes("Files")) return;
    if (file || event.type !== "paste") event.preventDefault(); // or the browser would leave the app for the file
    if (event.type === "dragover" && [...data.items].some(({ type }) => type.startsWith("image/"))) prepareToScan();
    if (file && event.type !== "dragover") void readPicture(file);
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  for (const name of ["dragover", "drop"] as const) addEventListener(name, (event) => take(event, event.dataTransfer));
  addEventListener("hashchange", () => {
    if (location.hash === "#help") return;
    stopWaitingToScan();
    if (reading.ending ?? reading.error) stopReading();
  });
  if (location.hash !== `#${SHARED}`) return;
  history.replaceState(null, "", "#help");
  readShared().catch(console.warn);
}
