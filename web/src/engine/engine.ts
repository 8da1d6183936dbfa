// Calls the library in its worker, one call at a time.
import type { Calls } from "./calls.ts";
import { filesBesideThisScript } from "./files.ts";
import type { FromWorker, Platform, Setup, Thread } from "./thread.ts";

export type Answer<Name extends keyof Calls> = ReturnType<Calls[Name]> & { warnings: string[] };
type Reply = { value: object; warnings: string[] } | { error: string; kind: string };

interface Call {
  name: keyof Calls;
  json: string;
  isInterrupted?: boolean;
  /** Whether it has been told to stop for a quick call, and so is to run again. */
  isPaused?: boolean;
  resolve: (value: object) => void;
  reject: (error: unknown) => void;
}

/** A worker that has been told to stop, and has not done so after this long, is ended. */
const MILLISECONDS_OF_GRACE = 1000;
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
  #thread: Thread | undefined;
  #running: Call | undefined;
  #waiting: Call[] = [];
  #grace: ReturnType<typeof setTimeout> | undefined;
  readonly #platform: Platform;
  readonly #setup: Setup;

  /** To start faster, it keeps 20 MB in the browser's storage. */
  constructor(platform: Platform, { startsFaster = false, files = filesBesideThisScript() } = {}) {
    this.#platform = platform;
    this.#setup = { files, usesASnapshot: startsFaster };
  }

  call<Name extends keyof Calls>(name: Name, asked: Parameters<Calls[Name]>[0], signal?: AbortSignal) {
    let call: Call;
    const drop = () => this.#drop(call, signal?.reason);
    return new Promise<object>((resolve, reject) => {
      signal?.throwIfAborted();
      call = { name, json: JSON.stringify(asked), resolve, reject };
      signal?.addEventListener("abort", drop);
      this.#waiting.push(call);
      if (QUICK.includes(name)) this.#pauseASearch();
      this.#goOn();
    }).finally(() => signal?.removeEventListener("abort", drop)) as Promise<Answer<Name>>;
  }

  /** Frees its memory, and rejects what is not yet answered. A later call starts it again. */
  close(error = named("AbortError", "the solver was closed")) {
    for (const call of [this.#running, ...this.#waiting.splice(0)]) call?.reject(error);
    this.#end();
  }

  #goOn() {
    const thread = (this.#thread ??= this.#started());
    thread.setAwaited?.(Boolean(this.#running ?? this.#waiting[0]));
    if (!this.isReady || this.#running) return;
    const quick = this.#waiting.findIndex(({ name }) => QUICK.includes(name));
    const [call] = this.#waiting.splice(Math.max(0, quick), 1);
    this.#running = call;
    if (!call) return;
    call.isInterrupted = call.isPaused = false;
    thread.ask(call.name, call.json);
  }

  #pauseASearch() {
    const call = this.#running;
    if (!call || call.isInterrupted || !SEARCHES.includes(call.name)) return;
    this.#interrupt(call);
    call.isPaused = true;
    this.#waiting.unshift(call);
  }

  #interrupt(running: Call) {
    running.isInterrupted = true;
    this.#thread?.interrupt();
  }

  #started() {
    this.failure = "";
    const thread: Thread = this.#platform.start(this.#setup, (it) => thread === this.#thread && this.#hear(it));
    return thread;
  }

  #hear(message: FromWorker) {
    if ("failure" in message) {
      this.failure = `the solver could not ${this.isReady ? "go on" : "be loaded"}: ${message.failure}`;
      return this.close(named("SolverError", this.failure));
    }
    if ("reply" in message) {
      const reply = JSON.parse(message.reply) as Reply;
      const call = this.#running?.isPaused ? undefined : this.#running;
      clearTimeout(this.#grace);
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
    this.#waiting = this.#waiting.filter((other) => other !== call);
    if (this.#running !== call) return;
    this.#interrupt(call);
    this.#grace = setTimeout(() => {
      this.#end();
      this.#goOn();
    }, MILLISECONDS_OF_GRACE);
  }

  #end() {
    clearTimeout(this.#grace);
    this.#thread?.end();
    this.#thread = this.#running = undefined;
    [this.isReady, this.share] = [false, 0];
    this.listeners.forEach((tell) => tell());
  }
}
