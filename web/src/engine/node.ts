// Runs the worker from Node.
import type { Platform, ToWorker } from "./thread.ts";

/** By a name that no bundler can see, as it would look for the module even in a build for a page. */
const builtIn = (name: string): Promise<unknown> => import(/* webpackIgnore: true */ /* @vite-ignore */ name);

export async function node(): Promise<Platform> {
  const { Worker } = (await builtIn("node:worker_threads")) as typeof import("node:worker_threads");
  const { pathToFileURL } = (await builtIn("node:url")) as typeof import("node:url");
  return {
    addressOf: (folder) => String(String(folder).startsWith("file:") ? folder : pathToFileURL(String(folder))),

    start(setup, hear) {
      // The script's own options are not passed on, since some, such as --input-type, would stop a worker.
      const worker = new Worker(new URL(setup.files.nodeWorker), { workerData: setup, execArgv: [] });
      worker.on("message", hear);
      worker.on("error", (error: Error) => hear({ failure: error.message }));
      worker.on("exit", () => hear({ failure: "its thread has ended" }));
      const ticket = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
      return {
        ask(name, json) {
          Atomics.store(ticket, 0, 0);
          worker.postMessage([name, json, ticket] satisfies ToWorker);
        },
        interrupt: () => Atomics.store(ticket, 0, 1),
        setAwaited: (isAwaited) => (isAwaited ? worker.ref() : worker.unref()),
        end: () => void worker.terminate(),
      };
    },
  };
}
