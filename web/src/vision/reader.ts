// The worker that runs the networks. The library decides where they look, and what it means.
import type { Looking } from "../engine/calls.ts";
import { engine } from "../state/asking.ts";
import type { FromWorker, ToWorker } from "./worker.ts";

export type Picture = Blob | ImageBitmap;

export const base64Of = (bytes: Uint8Array) =>
  btoa(
    Array.from({ length: Math.ceil(bytes.length / 8192) }, (_, n) =>
      String.fromCharCode(...bytes.subarray(8192 * n, 8192 * (n + 1))),
    ).join(""),
  );

/** Ending it gives its memory back. */
export class Reader {
  readonly #worker = new Worker(new URL(BUILT.visionWorker, import.meta.url), { type: "module" });
  #failure?: Error;
  #reject?: (error: Error) => void;
  #signal?: AbortSignal;

  constructor() {
    this.#worker.onerror = () => this.#fail(new Error("the picture reader could not be started; check the connection"));
  }

  endWith(signal: AbortSignal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#fail(signal.reason as Error));
    return this;
  }

  end() {
    this.#fail(new DOMException("the reader has ended", "AbortError"));
  }

  /** Takes work that the library has begun to its end. The picture is asked for only if there is a look at it. */
  async finish<Result>(begun: Looking<Result>, pictureOf: () => Picture | Promise<Picture>): Promise<Result> {
    let { looks, result } = begun;
    for (let picture = looks.length ? await pictureOf() : undefined; !result; picture = undefined) {
      const outputs = await this.#ask({ picture, looks });
      this.#signal?.throwIfAborted();
      const numbers = outputs.map((output) =>
        base64Of(new Uint8Array(output.buffer, output.byteOffset, output.byteLength)),
      );
      ({ looks, result } = (await engine.call("lookOn", { numbers })) as Looking<Result>);
    }
    this.#signal?.throwIfAborted();
    return result;
  }

  /** A worker's clock keeps time while the page is hidden, as it is behind a game. */
  async wait(milliseconds: number) {
    await this.#ask({ milliseconds, looks: [] });
  }

  #fail(error: Error) {
    this.#worker.terminate();
    this.#failure ??= error;
    this.#reject?.(this.#failure);
  }

  #ask(question: ToWorker) {
    return new Promise<Float32Array[]>((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#reject = reject;
      this.#worker.postMessage(question, question.picture instanceof ImageBitmap ? [question.picture] : []);
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
        "failure" in data ? reject(new Error(data.failure)) : resolve(data.numbers);
    });
  }
}

let waiting: Reader | undefined;

/** For while the player looks for a picture, which takes longer than the reader does to start. */
export function prepareToRead() {
  if (waiting) return;
  waiting = new Reader();
  engine.call("prepareToScan", {}).catch(console.warn);
}

export function stopWaitingToRead() {
  waiting?.end();
  waiting = undefined;
}

export async function withReader<Result>(signal: AbortSignal, work: (reader: Reader) => Promise<Result>) {
  const reader = (waiting ?? new Reader()).endWith(signal);
  waiting = undefined;
  try {
    return await work(reader);
  } finally {
    reader.end();
  }
}
