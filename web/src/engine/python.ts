// Starts Python with the library in it.
import "./as-an-ipad.ts"; // before Pyodide, which looks as it is loaded
import { loadPyodide, type PyodideAPI } from "pyodide";

const beside = (name: string) => new URL(name, import.meta.url).href;
const SNAPSHOTS = `snapshots ${beside(".")}`;

/** The library's files, as building/archives.py packs them: a line of their names and sizes, and then their bytes. */
async function libraryFiles(): Promise<[path: string, content: Uint8Array][]> {
  const { body } = await fetch(beside(BUILT.library));
  const bytes = new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))) as [string, number][];
  return sizes.map(([path, size]) => [path, bytes.subarray(end, (end += size))]);
}

const load = (options: Parameters<typeof loadPyodide>[0] = {}) =>
  loadPyodide({
    indexURL: beside(BUILT.runtime),
    stdLibURL: beside(BUILT.standard),
    lockFileContents: { info: BUILT.info, packages: {} },
    ...options,
  });

/**
 * Python takes longer to start than all the rest, so its memory is kept from just after its first start. That cannot
 * hold the library, whose compiled modules are outside that memory.
 */
async function fromASnapshot(): Promise<PyodideAPI> {
  const cache = await caches.open(SNAPSHOTS).catch(() => undefined);
  if (!cache) return load();
  const kept = await cache
    .match(import.meta.url)
    .then((response) => response?.arrayBuffer())
    .catch(() => undefined);
  if (kept) return load({ _loadSnapshot: kept });
  const python = await load({ _makeSnapshot: true });
  python.runPython(`import ${BUILT.imported.join()}`);
  const snapshot = new Response(python.makeMemorySnapshot() as Uint8Array<ArrayBuffer>);
  cache
    .keys()
    .then((older) => Promise.all(older.map((key) => cache.delete(key))))
    .then(() => cache.put(import.meta.url, snapshot))
    .catch(console.warn);
  return python;
}

export async function startPython(usesASnapshot: boolean): Promise<PyodideAPI> {
  const [files, python] = await Promise.all([
    libraryFiles(),
    usesASnapshot && "caches" in self ? fromASnapshot() : load(),
  ]);
  for (const [name, content] of files) {
    const path = `/library/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content);
  }
  python.runPython("import sys; sys.path.insert(0, '/library')");
  return python;
}
