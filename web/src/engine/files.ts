// Where the engine's files are.
export type Files = typeof ENGINE;

/** Before version 8, Vite's dev server moves this script to its cache, and leaves the files in the package. */
const addressOf = (file: URL) => file.href.replace("/.vite/deps/engine/", "/solitaire-solve/engine/");

/** Each is spelled out, since that is the form in which a bundler finds a file, copies it, and puts in its new name. */
export const filesBesideThisScript = (): Files => ({
  worker: addressOf(new URL(ENGINE.worker, import.meta.url)),
  nodeWorker: addressOf(new URL(ENGINE.nodeWorker, import.meta.url)),
  runtime: addressOf(new URL(ENGINE.runtime, import.meta.url)),
  standard: addressOf(new URL(ENGINE.standard, import.meta.url)),
  library: addressOf(new URL(ENGINE.library, import.meta.url)),
});

/** In a copy of the folder `engine`. */
export function filesIn(address: string): Files {
  const moved = (path: string) => address.replace(/\/$/, "") + path.slice(path.lastIndexOf("/"));
  return Object.fromEntries(Object.entries(ENGINE).map(([name, path]) => [name, moved(path)])) as Files;
}
