// Gives a thread of Node what a page's worker has, and runs that same worker in it.
import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import type { FromWorker, Setup } from "./thread.ts";

const setup = workerData as Setup;
const postMessage = (message: FromWorker) => parentPort?.postMessage(message);

async function fetch(address: string) {
  try {
    return new Response(await readFile(new URL(address)));
  } catch (error) {
    postMessage({ failure: (error as Error).message });
    process.exit(1); // of this thread, before the worker blames the connection
  }
}

const navigator = { userAgent: "Node.js" }; // which Node 20 lacks
// Pyodide knows a worker by the class of its `self`.
const scope = { self: globalThis, WorkerGlobalScope: Object, location: new URL(setup.files.worker), navigator };
for (const [name, value] of Object.entries({ ...scope, fetch, postMessage })) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

await import(/* @vite-ignore */ setup.files.worker);
const deliver = (data: unknown): unknown => self.onmessage?.({ data } as MessageEvent);
deliver(setup);
parentPort?.on("message", deliver);
