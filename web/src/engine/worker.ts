// Runs the library, away from the page.
import { bytesHeldBy, startPython } from "./python.ts";
import type { FromWorker, Setup, Ticket, ToWorker } from "./thread.ts";

const STEPS_OF_PROGRESS = 10;
const MILLISECONDS_BETWEEN_LOOKS = 20;

const say = (message: FromWorker) => postMessage(message);

/** Pyodide fetches its own files, so progress is counted here. Not every host knows the type of WebAssembly. */
function watchFetches(runtime: string, countsThem: boolean) {
  if (!countsThem) say({ share: 1 });
  const plainFetch = fetch;
  let bytes = 0;
  const share = () => Math.floor((STEPS_OF_PROGRESS * bytes) / BUILT.bytes) / STEPS_OF_PROGRESS;
  const count = (chunk: Uint8Array) => {
    const before = share();
    bytes += chunk.length;
    if (share() > before) say({ share: share() });
  };
  // Pyodide only logs some failures, and then waits for ever.
  const fail = (error: unknown): never => {
    console.warn(error);
    say({ failure: "its files did not arrive; check the connection" });
    throw error;
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(fail);
  globalThis.fetch = async (address, options) => {
    const isRuntime = address instanceof URL && address.pathname.endsWith("/pyodide.asm.wasm"); // Pyodide's name for it
    const response = await plainFetch(isRuntime ? runtime : address, options).catch(fail);
    if (!response.ok) fail(`${response.url}: ${response.status}`);
    if (countsThem)
      response
        .clone()
        .body?.pipeTo(new WritableStream({ write: count }))
        .catch(fail);
    // A browser keeps compiled code only for the response that it has fetched.
    const headers = { "Content-Type": "application/wasm" };
    return response.headers.get("Content-Type") === headers["Content-Type"]
      ? response
      : new Response(response.body, { headers });
  };
}

function canRead(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const isRevoked = (ticket: Ticket) =>
  "address" in ticket ? !canRead(ticket.address) && canRead(ticket.control) : Atomics.load(ticket, 0) !== 0;

/** Gives the function by which the library asks whether to stop. */
function watching(ticket?: Ticket): () => boolean {
  let [isUnwanted, lookedAt] = [false, performance.now()];
  return () => {
    if (isUnwanted || !ticket || performance.now() - lookedAt < MILLISECONDS_BETWEEN_LOOKS) return isUnwanted;
    isUnwanted = isRevoked(ticket);
    lookedAt = performance.now();
    return isUnwanted;
  };
}

async function start(setup: Setup) {
  if (!("Tag" in WebAssembly)) throw new Error("this browser is too old");
  const python = await startPython(setup, (isFirstStart) => watchFetches(setup.files.runtime, isFirstStart));
  const { answer } = python.pyimport("bridge.calls") as {
    answer: (name: string, json: string, isUnwanted: () => boolean) => string;
  };
  self.onmessage = ({ data: [name, json, ticket] }: MessageEvent<ToWorker>) =>
    say({ reply: answer(name, json, watching(ticket)), bytes: bytesHeldBy(python) });
  say({ isReady: true });
}

self.onmessage = ({ data }: MessageEvent<Setup>) =>
  start(data).catch((error: Error) => say({ failure: error.message }));
