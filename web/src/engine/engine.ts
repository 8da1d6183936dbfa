// Calls the library in its worker, one call at a time.
import type { Calls } from "./calls.ts";

export type ToWorker = [name: string, json: string];
export type FromWorker = { share: number } | { isReady: true } | { reply: string } | { failure: string };
export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]> & { warnings: string[] };
type Reply = { value: object; warnings: string[] } | { error: string; kind: string };

interface Call {
  message: ToWorker;
  resolve: (value: object) => void;
  reject: (error: unknown) => void;
}

// A worker cannot be interrupted without shared memory, only ended. As the next takes a while to start, a call that is
// no longer wanted has this long to finish by itself.
const MILLISECONDS_OF_GRACE = 1000;

const named = (name: string, message: string) => Object.assign(new Error(message), { name });

export class Engine {
  isReady = false;
  /** Of its files, that have arrived. */
  share = 0;
  /** Why it has stopped, if it has failed. */
  failure = "";
  readonly listeners = new Set<() => void>();
  #worker: Worker | undefined;
  #running: Call | undefined;
  #waiting: Call[] = [];

  call<Name extends keyof Calls>(name: Name, asked: Parameters<Calls[Name]>[0], signal?: AbortSignal) {
    return new Promise<object>((resolve, reject) => {
      signal?.throwIfAborted();
      const call: Call = { message: [name, JSON.stringify(asked)], resolve, reject };
      signal?.addEventListener("abort", () => this.#drop(call, signal.reason));
      this.#waiting.push(call);
      this.#goOn();
    }) as Promise<Answer<Name>>;
  }

  /** Frees its memory, and rejects what is not yet answered. A later call starts it again. */
  close(error = named("AbortError", "the solver was closed")) {
    for (const call of [this.#running, ...this.#waiting.splice(0)]) call?.reject(error);
    this.#end();
  }

  #goOn() {
    this.#worker ??= this.#started();
    if (!this.isReady || this.#running) return;
    this.#running = this.#waiting.shift();
    if (this.#running) this.#worker.postMessage(this.#running.message);
  }

  #started() {
    this.failure = "";
    const worker = new Worker(new URL(BUILT.worker, import.meta.url), { type: "module" });
    worker.onerror = (event) => this.#hear({ failure: event.message ?? "its files could not be fetched" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.#worker && this.#hear(data);
    return worker;
  }

  #hear(message: FromWorker) {
    if ("failure" in message) {
      this.failure = `the solver could not ${this.isReady ? "go on" : "be loaded"}: ${message.failure}`;
      return this.close(named("SolverError", this.failure));
    }
    if ("reply" in message) {
      const reply = JSON.parse(message.reply) as Reply;
      if ("error" in reply) this.#running?.reject(named(reply.kind, reply.error));
      else this.#running?.resolve({ ...reply.value, warnings: reply.warnings });
      this.#running = undefined;
    } else {
      Object.assign(this, message);
      this.listeners.forEach((tell) => tell());
    }
    this.#goOn();
  }

  #drop(call: Call, reason: unknown) {
    call.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== call);
    setTimeout(() => {
      if (this.#running !== call) return;
      this.#end();
      this.#goOn();
    }, MILLISECONDS_OF_GRACE);
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
    [this.isReady, this.share] = [false, 0];
    this.listeners.forEach((tell) => tell());
  }
}
