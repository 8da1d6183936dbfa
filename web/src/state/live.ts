// A game whose window is shared with the app. No frame is kept, and none leaves the device.
import type { Ending, LiveView } from "../engine/calls.ts";
import { Frames, type Source } from "../vision/frames.ts";
import { withReader, type Reader } from "../vision/reader.ts";
import { SECONDS, engine } from "./asking.ts";
import { choices, rulesToWatchBy } from "./choices.ts";
import { create, gameWith, remove, store, type Game } from "./games.ts";
import { tell } from "./telling.ts";

/** Of a frame. Less is a pointer or a clock, and does not interrupt a search. */
const A_CARD_MOVES = 0.001;
const SECONDS_TO_IDLE = 2;
const MILLISECONDS_WHILE_IDLE = 160;
const SECONDS_TO_DOUBT = 2;

interface Live {
  sharing?: AbortController;
  error?: string;
  /** The game that is stored of it, and how many there have been. */
  id?: string;
  number?: number;
  view?: LiveView;
  ending?: Ending | null;
  /** Whether the window has for some time shown something else than the game. */
  isLost?: boolean;
}

export let live: Live = {};

function show(changes: Live) {
  live = { ...live, ...changes };
  tell();
}

export function stopSharing(error?: string) {
  live.sharing?.abort();
  show({ sharing: undefined, error });
}

/** Call it in answer to a tap. */
export async function share() {
  stopSharing();
  const sharing = new AbortController();
  live = {};
  show({ sharing });
  try {
    const wanted = {
      video: { displaySurface: "window", frameRate: 15, width: { max: 1920 } },
      selfBrowserSurface: "exclude", monitorTypeSurfaces: "exclude",
    };
    const stream = await navigator.mediaDevices.getDisplayMedia(wanted);
    const stop = () => stream.getTracks().forEach((track) => track.stop());
    if (sharing.signal.aborted) return stop();
    sharing.signal.addEventListener("abort", stop);
    for (const track of stream.getTracks()) track.onended = () => stopSharing();
    await withReader(sharing.signal, (reader) => watch(reader, stream, sharing.signal));
  } catch (error) {
    const { name, message } = error as Error;
    if (!sharing.signal.aborted) stopSharing(name === "NotAllowedError" ? "no window was shared" : message);
  }
}

async function watch(reader: Reader, stream: MediaStream, signal: AbortSignal) {
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
  await video.play();
  const { rate, threshold } = await engine.call("watch", { rules: rulesToWatchBy() });
  const [frames, { undo }] = [new Frames(threshold), choices()];
  // The library's clock stands still while nothing is sent, or it would think that it had missed moves.
  let [seconds, stirredAt, steppedAt, sampledAt] = [0, 0, 0, performance.now()];
  let thinking: AbortController | undefined;
  let needsAdvice = false;

  for (;;) {
    const isIdle = seconds - stirredAt > SECONDS_TO_IDLE + SECONDS_TO_DOUBT;
    await reader.wait(Math.max(0, sampledAt + (isIdle ? MILLISECONDS_WHILE_IDLE : 1000 / rate) - performance.now()));
    const passed = isIdle ? 1 / rate : (performance.now() - sampledAt) / 1000;
    sampledAt = performance.now();
    if (!video.videoWidth) continue;
    const bitmap = await createImageBitmap(video); // so that what is looked at is what was compared
    try {
      const source: Source = {
        width: bitmap.width,
        height: bitmap.height,
        draw: (canvas, ...size) => canvas.drawImage(bitmap, 0, 0, ...size),
      };
      await frames.prepareFor(source, 0);
      const { masks, moved } = frames.take(source);
      if (thinking ? moved < A_CARD_MOVES : isIdle && !moved) continue;
      thinking?.abort();
      thinking = undefined;
      seconds += passed;
      if (moved) stirredAt = seconds;
      const begun = await engine.call("frame", { seconds, lasts: 0, undo, ...masks });
      const { isInStep, number, game, view } = await reader.finish(begun, () => frames.picture(source));
      if (isInStep) steppedAt = seconds;
      if (game && view) {
        show({ id: kept(game, number), number, view, ending: undefined });
        needsAdvice = !view.won && !view.steps.length;
      }
      if (Boolean(live.isLost) !== seconds - steppedAt > SECONDS_TO_DOUBT) show({ isLost: !live.isLost });
      if (!needsAdvice || !isInStep || moved >= A_CARD_MOVES) continue;
    } finally {
      bitmap.close();
    }
    const search = (thinking = new AbortController());
    engine
      .call("thinkLive", { undo, seconds: SECONDS }, AbortSignal.any([signal, search.signal]))
      .then(({ view, ending }) => {
        [needsAdvice, thinking] = [false, undefined];
        show({ view, ending });
      })
      .catch((error: Error) => signal.aborted || search.signal.aborted || stopSharing(error.message));
  }
}

/** Stores the game as it has been seen, and gives its id. A table on which no move was made is not worth keeping. */
function kept(game: Partial<Game>, number?: number): string {
  const before = gameWith(live.id ?? "");
  const named = { ...game, name: "A live game" };
  if (before && number === live.number) {
    store({ ...before, ...named, changed: Date.now() });
    return before.id;
  }
  if (before && !before.transcript?.moves.length) remove(before.id);
  return create({ ...named, kind: "help" }).id;
}
