// Screenshots and videos, however they arrive. They are held in memory only, and so are gone after a reload.
import type { Question } from "../engine/calls.ts";
import { withPasses } from "../parts/rules.tsx";
import { prepareToRead, stopWaitingToRead, withReader, type Reader } from "../vision/reader.ts";
import { watchScreenshots, watchVideo } from "../vision/recordings.ts";
import { scanned, scannedInto, type Shot } from "../vision/scanning.ts";
import { addressOf, goInstead, reviewOf } from "./addresses.ts";
import { engine } from "./asking.ts";
import { choices, rulesToWatchBy } from "./choices.ts";
import { allGames, create, gameWith, settle, type Game } from "./games.ts";
import { tell } from "./telling.ts";

/** Where the service worker leaves what comes from the share sheet. */
const SHARED = "shared";
const MILLISECONDS_OF_A_SITTING = 3_600_000;

interface Reading {
  ending?: AbortController;
  /** The screen that it belongs to. */
  place?: string;
  /** Of a recording, that has been read. */
  share?: number;
  error?: string;
  /** A screenshot that did not fit the game on the screen. */
  spare?: File;
  question?: Question & { answer: (number: number) => void };
  /** If a recording has several. */
  games?: Game[];
}

export let reading: Reading = {};
let latest: { id: string; shot: Shot } | undefined;

export const shotOf = (id: string) => (latest?.id === id ? latest.shot : undefined);
const isVideo = (file: File) => file.type.startsWith("video/") || /\.(mp4|m4v|mov|webm|mkv)$/i.test(file.name);
export const isPicture = (file: File) => file.type.startsWith("image/") || isVideo(file);

function show(next: Reading) {
  reading = next;
  tell();
}

export function stopReading(outcome: Reading = {}) {
  reading.ending?.abort();
  show({ place: location.hash, ...outcome });
}

async function read(place: string, work: (reader: Reader) => Promise<Reading | void>, ifRefused: Reading = {}) {
  stopReading();
  const ending = new AbortController();
  show({ ending, place });
  if (location.hash !== place) location.hash = place;
  try {
    const outcome = await withReader(ending.signal, work);
    if (!ending.signal.aborted) stopReading(outcome ?? {});
  } catch (error) {
    if (!ending.signal.aborted) stopReading({ ...ifRefused, error: (error as Error).message });
  }
}

async function beginFrom(reader: Reader, picture: File) {
  const { helpRules, undo } = choices();
  const { game, shot } = await scanned(reader, picture, withPasses(helpRules), undo);
  if (latest) URL.revokeObjectURL(latest.shot.address);
  const made = create({ ...game, kind: "help" });
  latest = { id: made.id, shot };
  goInstead(made);
}

async function bringUpToDate(reader: Reader, picture: File, game: Game) {
  const changes = await scannedInto(reader, picture, game);
  const now = gameWith(game.id);
  const isSame = JSON.stringify([now?.said, now?.inputs]) === JSON.stringify([game.said, game.inputs]);
  if (!now || !isSame) throw new Error("the game changed while the screenshot was read; give it again");
  settle(now, { ...changes, inputs: [], changed: Math.max(Date.now(), now.changed + 1) });
}

/** Asks what the pictures leave open about the stock, and stores each game. */
async function gamesWatched(told: Record<string, number>): Promise<Game[]> {
  const { signal } = reading.ending ?? {};
  const { games, question } = await engine.call("watched", { undo: choices().undo, told }, signal);
  if (!question)
    return games.map((game, index) =>
      create({ ...game, kind: "help", ...(games[1] && { name: `Recorded game ${index + 1}` }) }),
    );
  const number = await new Promise<number>((answer, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason as Error));
    show({ ...reading, question: { ...question, answer } });
  });
  show({ ...reading, question: undefined });
  return gamesWatched({ ...told, [question.name]: number });
}

async function follow(reader: Reader, files: File[], isForReview: boolean): Promise<Reading | void> {
  const progress = (share: number) =>
    Math.floor(100 * share) > 100 * (reading.share ?? -1) && show({ ...reading, share });
  const video = files.find(isVideo);
  if (video && files[1]) throw new Error("a video is read by itself, and not with other files");
  progress(0);
  if (video) await watchVideo(reader, video, rulesToWatchBy(), progress);
  else await watchScreenshots(reader, files, rulesToWatchBy(), progress);
  const games = await gamesWatched({});
  const last = games.at(-1);
  if (!last || games[1]) return { games };
  location.replace(isForReview && last.transcript?.moves.length ? reviewOf(last) : addressOf(last));
}

/** As a new game, or as several. */
export function readPictures(files: File[]) {
  const [first] = files;
  const isForReview = location.hash === "#recording";
  if (!first) return;
  if (files.length === 1 && !isVideo(first)) void read("#help", (reader) => beginFrom(reader, first));
  else void read(isForReview ? "#recording" : "#help", (reader) => follow(reader, files, isForReview));
}

export const readInto = (game: Game, picture: File) =>
  void read(location.hash, (reader) => bringUpToDate(reader, picture, game), { spare: picture });

const isLed = (game?: Game): game is Game => game?.kind === "help" && Boolean(game.transcript);

export async function readClipboard() {
  const items = await navigator.clipboard.read().catch(() => undefined);
  for (const item of items ?? []) {
    const type = item.types.find((one) => one.startsWith("image/"));
    if (type) return readPictures([new File([await item.getType(type)], "", { type })]);
  }
  stopReading({
    error: items ? "no picture has been copied" : "the browser did not let the app see what has been copied",
  });
}

/** A screenshot that is shared goes on with the game of the last hour, if it can. */
async function readShared() {
  const cache = await caches.open(SHARED);
  const sent = await (await cache.match(SHARED))?.formData();
  await cache.delete(SHARED);
  const files = (sent?.getAll("picture") ?? []).filter((one) => one instanceof File);
  const [first] = files;
  const game = allGames().find((one) => isLed(one) && one.changed > Date.now() - MILLISECONDS_OF_A_SITTING);
  if (!first) return stopReading({ error: "no picture has arrived; share it again" });
  if (!game || files[1] || isVideo(first)) return readPictures(files);
  await read("#help", (reader) =>
    bringUpToDate(reader, first, game).then(
      () => goInstead(game),
      () => beginFrom(reader, first),
    ),
  );
}

/** Pictures may be pasted or dropped on any screen. On that of a game that is being led, one brings it up to date. */
export function welcomePictures() {
  const take = (event: Event, data: DataTransfer | null) => {
    const files = [...(data?.files ?? [])].filter(
      (one) => isPicture(one) || ["#help", "#recording"].includes(location.hash),
    );
    if (event.defaultPrevented || !data?.types.includes("Files")) return;
    if (files[0] || event.type !== "paste") event.preventDefault(); // or the browser would leave the app for the file
    if (event.type === "dragover" && [...data.items].some(({ type }) => /^(image|video)\//.test(type))) prepareToRead();
    if (!files[0] || event.type === "dragover") return;
    const game = gameWith(/^#game\/([^/]*)/.exec(location.hash)?.[1] ?? "");
    if (isLed(game) && !files[1] && !isVideo(files[0])) readInto(game, files[0]);
    else readPictures(files);
  };
  addEventListener("paste", (event) => take(event, event.clipboardData));
  for (const name of ["dragover", "drop"] as const) addEventListener(name, (event) => take(event, event.dataTransfer));
  addEventListener("hashchange", () => {
    if (location.hash === reading.place) return;
    if (location.hash !== "#live") stopWaitingToRead();
    stopReading();
  });
  if (location.hash !== `#${SHARED}`) return;
  history.replaceState(null, "", "#help");
  readShared().catch(console.warn);
}
