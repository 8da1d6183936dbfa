// Starts Python with the library in it.
import "./as-an-ipad.ts"; // before Pyodide, which looks as it is loaded
import "pyodide/pyodide.asm.js"; // which Pyodide would load by a name that a user's bundler changes
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { Files } from "./files.ts";
import type { Setup } from "./thread.ts";

// Looking for garbage among modules, which stay, would only take time.
const IMPORT = `
import gc, sys
sys.path.insert(0, "/library")
gc.disable()
import bridge.calls
gc.freeze()
gc.enable()`;
const SNAPSHOTS = `snapshots ${import.meta.url.replace(/[^/]*$/, "")}`;
// The address of no file, as the service worker takes the site's files from any cache that has them.
const SNAPSHOT = `${import.meta.url}.${BUILT.standardHash}.memory`;

/** The library's files, as building/archives.py packs them: a line of their names and sizes, and then their bytes. */
async function libraryFiles(address: string): Promise<[path: string, content: Uint8Array][]> {
  const { body } = await fetch(address);
  const bytes = new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))) as [string, number][];
  return sizes.map(([path, size]) => [path, bytes.subarray(end, (end += size))]);
}

/** Pyodide holds on to what it is given. */
const release = (buffer: ArrayBuffer) => structuredClone(null, { transfer: [buffer] });

const load = (files: Files, options: Parameters<typeof loadPyodide>[0] = {}) =>
  loadPyodide({
    indexURL: new URL(".", files.runtime).href,
    stdLibURL: files.standard,
    lockFileContents: { info: BUILT.info, packages: {} },
    ...options,
  });

/**
 * Python takes longer to start than all the rest, so its memory is kept from just after its first start. That cannot
 * hold the library, whose compiled modules are outside that memory.
 */
async function loadWith(files: Files, cache: Cache, kept?: Response): Promise<PyodideAPI> {
  if (kept) {
    const memory = kept.blob().then((blob) => blob.arrayBuffer()); // it is read while Pyodide's own files are
    try {
      return await load(files, { _loadSnapshot: memory });
    } catch (error) {
      await cache.delete(SNAPSHOT); // so that the next try does without it
      throw error;
    } finally {
      memory.then(release, console.warn);
    }
  }
  const python = await load(files, { _makeSnapshot: true });
  python.runPython(`import ${BUILT.imported.join()}`);
  const memory = python.makeMemorySnapshot() as Uint8Array<ArrayBuffer>;
  const snapshot = new Response(memory); // which copies it
  release(memory.buffer);
  cache
    .keys()
    .then((older) => Promise.all(older.map((key) => cache.delete(key))))
    .then(() => cache.put(SNAPSHOT, snapshot))
    .catch(console.warn);
  return python;
}

export async function startPython({ files, usesASnapshot }: Setup, watchFetches: (isFirstStart: boolean) => void) {
  const cache = usesASnapshot && "caches" in self ? await caches.open(SNAPSHOTS).catch(() => undefined) : undefined;
  const kept = await cache?.match(SNAPSHOT).catch(() => undefined);
  watchFetches(!kept);
  const loading = cache ? loadWith(files, cache, kept) : load(files);
  const [library, python] = await Promise.all([libraryFiles(files.library), loading]);
  for (const [name, content] of library) {
    const path = `/library/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content, { canOwn: true });
  }
  python.runPython(IMPORT);
  return python;
}

export const bytesHeldBy = (python: PyodideAPI) =>
  (python as unknown as { _module: { HEAP8: Int8Array } })._module.HEAP8.length;
