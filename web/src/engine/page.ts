// Runs the worker from a page.
import type { FromWorker, Platform, ToWorker } from "./thread.ts";

// Memory is shared only with headers that a plain host does not send. But a busy worker can read a blob's address, so
// revoking one tells it to stop.
const newAddress = () => URL.createObjectURL(new Blob());
let control: string | undefined;

export const page: Platform = {
  addressOf: (folder) => new URL(folder, globalThis.document?.baseURI ?? location.href).href,

  start(setup, hear) {
    const worker = new Worker(setup.files.worker, { type: "module" });
    worker.onerror = (event) => hear({ failure: event.message ?? "its files did not arrive; check the connection" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.postMessage(setup);
    let address = "";
    const revoke = () => URL.revokeObjectURL(address);
    return {
      ask(name, json) {
        revoke();
        address = newAddress();
        worker.postMessage([name, json, { address, control: (control ??= newAddress()) }] satisfies ToWorker);
      },
      interrupt: revoke,
      end() {
        revoke();
        worker.terminate();
      },
    };
  },
};
