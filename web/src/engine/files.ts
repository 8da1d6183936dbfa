// Where the engine's files are.
export type Files = typeof ENGINE;

/** Each is spelled out, since that is the form in which a bundler finds a file, copies it, and puts in its new name. */
export const filesBesideThisScript = (): Files => ({
  worker: new URL(ENGINE.worker, import.meta.url).href,
  nodeWorker: new URL(ENGINE.nodeWorker, import.meta.url).href,
  runtime: new URL(ENGINE.runtime, import.meta.url).href,
  standard: new URL(ENGINE.standard, import.meta.url).href,
  library: new URL(ENGINE.library, import.meta.url).href,
});

/** In a copy of the folder `engine`. */
export function filesIn(address: string): Files {
  const moved = (path: string) => address.replace(/\/$/, "") + path.slice(path.lastIndexOf("/"));
  return Object.fromEntries(Object.entries(ENGINE).map(([name, path]) => [name, moved(path)])) as Files;
}
