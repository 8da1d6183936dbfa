// Runs the library, away from the page.
import "./as-an-ipad.ts"; // before Pyodide, which looks as it is loaded
import { loadPyodide } from "pyodide";
import type { FromWorker, ToWorker } from "./engine.ts";

const say = (message: FromWorker) => postMessage(message);
const beside = (name: string) => new URL(name, import.meta.url).href;

/** Pyodide fetches its own files, so progress is counted here. Not every host knows the type of WebAssembly. */
function watchFetches() {
  const plainFetch = fetch;
  let bytes = 0;
  const count = (chunk: Uint8Array) => say({ share: (bytes += chunk.length) / BUILT.bytes });
  // Pyodide only logs some failures, and then waits for ever.
  const fail = (error: unknown): never => {
    say({ failure: String(error) });
    throw error;
  };
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(fail);
    if (!response.ok) fail(`${response.url}: ${response.status}`);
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

async function start() {
  if (!("Tag" in WebAssembly)) throw new Error("this browser is too old");
  watchFetches();
  const [library, python] = await Promise.all([
    fetch(beside(BUILT.library)).then((response) => response.arrayBuffer()),
    loadPyodide({
      indexURL: beside(BUILT.runtime),
      stdLibURL: beside(BUILT.standard),
      lockFileContents: { info: BUILT.info, packages: {} },
    }),
  ]);
  python.unpackArchive(library, "zip", { extractDir: "/lib/python3.13/site-packages" });
  const { answer } = python.pyimport("bridge.calls") as { answer: (...call: ToWorker) => string };
  onmessage = ({ data }: MessageEvent<ToWorker>) => say({ reply: answer(...data) });
  say({ isReady: true });
}

start().catch((error) => say({ failure: String(error) }));
