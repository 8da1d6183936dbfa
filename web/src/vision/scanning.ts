// Reads the table in a picture. The library decides where to look and what it means; a worker runs the networks.
import type { Box } from "../engine/calls.ts";
import { base64Of } from "../parts/files.tsx";
import { engine } from "../state/asking.ts";
import type { Game, Rules } from "../state/games.ts";
import type { FromWorker, ToWorker } from "./worker.ts";

export interface Shot {
  address: string;
  width: number;
  height: number;
  /** Where each pile is, and the whole `table`. */
  boxes: Record<string, Box>;
}

/** A browser knows a picture's size from its first bytes, and decodes it only when it is drawn. */
function sizeOf(address: string): Promise<{ width: number; height: number }> {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), { src: address });
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = () => reject(new Error("this is no picture that can be read; give a PNG, JPEG or WebP screenshot"));
  });
}

function answerOf(worker: Worker, question: ToWorker) {
  worker.postMessage(question);
  return new Promise<Float32Array<ArrayBuffer>[]>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
      "failure" in data ? reject(new Error(data.failure)) : resolve(data.numbers);
  });
}

function startWorker() {
  const worker = new Worker(new URL(BUILT.visionWorker, import.meta.url), { type: "module" });
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("the picture reader could not be started; check the connection"));
  });
  failed.catch(console.warn);
  return { worker, failed };
}

let waiting: ReturnType<typeof startWorker> | undefined;

/** For while the player looks for a picture, which takes longer than the reader does to start. */
export function prepareToScan() {
  if (waiting) return;
  waiting = startWorker();
  engine.call("prepareToScan", {}).catch(console.warn);
}

export function stopWaitingToScan() {
  waiting?.worker.terminate();
  waiting = undefined;
}

/** The worker ends with the picture, which gives its memory back. */
export async function scanned(picture: Blob, rules: Rules, undo: boolean, signal: AbortSignal) {
  const address = URL.createObjectURL(picture);
  const { worker, failed } = waiting ?? startWorker();
  waiting = undefined;
  const cancelled = new Promise<never>((_, reject) => (signal.onabort = () => reject(signal.reason as Error)));
  cancelled.catch(() => worker.terminate());
  try {
    const size = await sizeOf(address);
    signal.throwIfAborted();
    let { looks } = await engine.call("scan", { ...size, bytes: picture.size });
    for (;;) {
      const outputs = await Promise.race([answerOf(worker, { picture, looks }), failed, cancelled]);
      const numbers = await Promise.all(outputs.map((output) => base64Of(new Blob([output]))));
      signal.throwIfAborted();
      const { game, boxes, ...more } = await engine.call("scanOn", { numbers, rules, undo });
      if (game && boxes) return { game: game as Partial<Game>, shot: { address, ...size, boxes } satisfies Shot };
      looks = more.looks;
    }
  } catch (error) {
    URL.revokeObjectURL(address);
    throw error;
  } finally {
    worker.terminate();
  }
}
