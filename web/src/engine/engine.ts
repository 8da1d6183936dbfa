// Calls the library in its worker, one call at a time.
import type { Calls } from "./calls.ts";

/** A call is wanted while its `ticket` can be read. A `control` that cannot be read means that none can. */
export type ToWorker = [name: string, json: string, ticket?: string, control?: string];
export type FromWorker = { share: number } | { isReady: true } | { reply: string; bytes: number } | { failure: string };
export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]> & { warnings: string[] };
type Reply = { value: object; warnings: string[] } | { error: string; kind: string };

interface Call {
  name: keyof Calls;
  json: string;
  ticket?: string;
  /** Whether it has been told to stop for a quick call, and so is to run again. */
  isPaused?: boolean;
  resolve: (value: object) => void;
  reject: (error: unknown) => void;
}

// A busy worker hears no message, and memory is shared only with headers that a plain host does not send. But it can
// read a blob's address, so revoking one tells it to stop. If it has not done so after this long, it is ended.
const MILLISECONDS_OF_GRACE = 1000;
const newTicket = () => URL.createObjectURL(new Blob());
/** A player waits for these, so they go before any search. */
const QUICK: (keyof Calls)[] = ["play", "help", "write", "scan", "scanInto", "lookOn"];
const SEARCHES: (keyof Calls)[] = ["coach", "stuck", "think", "thinkLive", "chances", "solution", "review"];

// WebAssembly gives no memory back, so after one of these has needed much, a new worker takes over.
const WHOLE_GAMES: (keyof Calls)[] = ["solution", "review"];
const MOST_BYTES_HELD = 80_000_000;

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
  readonly #control = newTicket();
  readonly #startsFaster: boolean;

  /** To start faster, it keeps 20 MB in the browser's storage. */
  constructor({ startsFaster = false } = {}) {
    this.#startsFaster = startsFaster;
  }

  call<Name extends keyof Calls>(name: Name, asked: Parameters<Calls[Name]>[0], signal?: AbortSignal) {
    return new Promise<object>((resolve, reject) => {
      signal?.throwIfAborted();
      const call: Call = { name, json: JSON.stringify(asked), resolve, reject };
      signal?.addEventListener("abort", () => this.#drop(call, signal.reason));
      this.#waiting.push(call);
      if (QUICK.includes(name)) this.#pauseASearch();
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
    const quick = this.#waiting.findIndex(({ name }) => QUICK.includes(name));
    const [call] = this.#waiting.splice(Math.max(0, quick), 1);
    this.#running = call;
    if (!call) return;
    Object.assign(call, { ticket: newTicket(), isPaused: false });
    this.#worker.postMessage([call.name, call.json, call.ticket, this.#control] satisfies ToWorker);
  }

  #pauseASearch() {
    const call = this.#running;
    if (!call?.ticket || !SEARCHES.includes(call.name)) return;
    this.#revoke(call);
    call.isPaused = true;
    this.#waiting.unshift(call);
  }

  #revoke(call: Call) {
    if (call.ticket) URL.revokeObjectURL(call.ticket);
    call.ticket = undefined;
  }

  #started() {
    this.failure = "";
    const name = this.#startsFaster ? "with-snapshot" : "";
    const worker = new Worker(new URL(BUILT.worker, import.meta.url), { type: "module", name });
    worker.onerror = (event) =>
      this.#hear({ failure: event.message ?? "its files did not arrive; check the connection" });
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
      const call = this.#running?.isPaused ? undefined : this.#running;
      if (call) this.#revoke(call);
      if ("error" in reply) call?.reject(named(reply.kind, reply.error));
      else call?.resolve({ ...reply.value, warnings: reply.warnings });
      this.#running = undefined;
      if (call && WHOLE_GAMES.includes(call.name) && message.bytes > MOST_BYTES_HELD) this.#end();
    } else {
      Object.assign(this, message);
      this.listeners.forEach((tell) => tell());
    }
    this.#goOn();
  }

  #drop(call: Call, reason: unknown) {
    call.reject(reason);
    this.#revoke(call);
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
