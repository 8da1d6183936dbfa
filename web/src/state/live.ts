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
const SECONDS_BETWEEN_IDLE_LOOKS = 0.24;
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
      selfBrowserSurface: "exclude",
      monitorTypeSurfaces: "exclude",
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
  const now = () => performance.now() / 1000;
  let [sampledAt, stirredAt, inStepAt] = [0, now(), now()];
  let thinking: AbortController | undefined;
  let needsAdvice = false;

  function think() {
    const search = (thinking = new AbortController());
    signal.addEventListener("abort", () => search.abort(), { signal: search.signal });
    engine.call("thinkLive", { undo, seconds: SECONDS }, search.signal).then(
      ({ view, ending }) => {
        search.abort();
        [needsAdvice, thinking] = [false, undefined];
        show({ view, ending });
      },
      (error: Error) => search.signal.aborted || stopSharing(error.message),
    );
  }

  async function look(picture: ImageBitmap) {
    const { width, height } = picture;
    const source: Source = { width, height, draw: (canvas, ...size) => canvas.drawImage(picture, 0, 0, ...size) };
    await frames.prepareFor(source, 0);
    const { frame, moved } = await frames.take(source, sampledAt, 0);
    if (moved >= A_CARD_MOVES) stirredAt = sampledAt;
    if (!frame || (thinking && moved < A_CARD_MOVES)) return;
    thinking?.abort();
    thinking = undefined;
    const begun = await engine.call("frame", { ...frame, undo });
    const { isInStep, number, game, view } = await reader.finish(begun, () => frames.picture(source));
    if (isInStep) inStepAt = now();
    if (game && view) {
      show({ id: kept(game, number), number, view, ending: undefined });
      needsAdvice = !view.won && !view.steps.length;
    }
    const isLost = !isInStep && now() > inStepAt + SECONDS_TO_DOUBT;
    if (isLost !== Boolean(live.isLost)) show({ isLost });
    if (needsAdvice && isInStep && moved < A_CARD_MOVES) think();
  }

  for (;;) {
    const pause = now() > stirredAt + SECONDS_TO_IDLE ? SECONDS_BETWEEN_IDLE_LOOKS : 1 / rate;
    await reader.wait(1000 * Math.max(0, sampledAt + pause - now()));
    sampledAt = now();
    if (!video.videoWidth) continue;
    const picture = await createImageBitmap(video); // so that what is looked at is what was compared
    await look(picture).finally(() => picture.close());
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
