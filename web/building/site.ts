// Writes web/site from web/src and the library in web/.stage. A file whose name has a hash never changes.
import { Resvg } from "@resvg/resvg-js";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { APP_CREDITS, credits, ENGINE_CREDITS } from "./credits.ts";

process.chdir(dirname(import.meta.dirname));
const files = new Map<string, Uint8Array | string>();
const text = (path: string) => readFileSync(path, "utf8");
const hashOf = (content: Uint8Array | string) => createHash("sha256").update(content).digest("hex").slice(0, 10);

function addHashed(path: string, content: Uint8Array): string {
  const { dir, name, ext } = parse(path);
  const hashed = join(dir, `${name}-${hashOf(content)}${ext}`);
  files.set(hashed, content);
  return hashed;
}

async function bundled(entry: string, constants: object = {}, options: BuildOptions = {}): Promise<Uint8Array> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    target: ["safari16.4", "chrome112", "firefox121"],
    loader: { ".html": "text" },
    external: ["node:*"],
    ...{ bundle: true, minify: true, format: "esm", write: false, ...options },
    define: { BUILT: JSON.stringify(constants), ...options.define },
  });
  return outputFiles?.[0]?.contents ?? new Uint8Array();
}

/** Pyodide runs as in a browser even under Node, so its imports for Node, which would trouble a bundler, are emptied. */
const AS_IN_A_BROWSER = {
  define: { process: "undefined", Bun: "undefined", Deno: "undefined" },
  plugins: [
    {
      name: "no-modules-of-node",
      setup(build) {
        build.onResolve({ filter: /^(node:.*|ws|fs|path|crypto|child_process)$/ }, () => ({
          path: "none",
          namespace: "empty",
        }));
        build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
      },
    } satisfies Plugin,
  ],
};

/** Gives the definition of `ENGINE`, for the scripts that start it. */
async function addEngine(): Promise<Record<string, string>> {
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  python.mountNodeFS("/stage", ".stage");
  python.FS.mkdir("/out");
  try {
    python.runPython(text("building/archives.py"));
  } catch (error) {
    console.error(String(error)); // Node would first print all of Pyodide's code, which is one line
    process.exit(1);
  }
  const [library, standard] = [python.FS.readFile("/out/library.bin"), python.FS.readFile("/out/standard.zip")];
  const runtime = readFileSync("node_modules/pyodide/pyodide.asm.wasm");
  const constants = {
    info: (JSON.parse(text("node_modules/pyodide/pyodide-lock.json")) as { info: object }).info,
    bytes: library.length + standard.length + runtime.length,
    imported: python.FS.readFile("/out/imported.txt", { encoding: "utf8" }).split(" "),
    standardHash: hashOf(standard),
  };
  const add = (name: string, content: Uint8Array) => `./${addHashed(`engine/${name}`, content)}`;
  const paths: typeof ENGINE = {
    worker: add("worker.js", await bundled("src/engine/worker.ts", constants, AS_IN_A_BROWSER)),
    nodeWorker: add("node-worker.mjs", await bundled("src/engine/node-worker.ts")),
    runtime: add("pyodide.wasm", runtime),
    standard: add("standard.zip", standard),
    library: add("library.bin", library),
  };
  const each = Object.entries(paths).map(([name, path]) => [`ENGINE.${name}`, JSON.stringify(path)] as const);
  return { ENGINE: JSON.stringify(paths), ...Object.fromEntries(each) };
}

/** Gives the address of its worker. Its large files are gzipped here, as few hosts would compress them. */
async function addVision(): Promise<string> {
  const networks = ["finder", "reader"].map((name) => `../solver/solitaire_solver/vision/assets/${name}.onnx`);
  const runtime = "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded";
  const visionLoader = basename(addHashed("vision/loader.js", readFileSync(`${runtime}.mjs`)));
  const vision = [`${runtime}.wasm`, ...networks].map((path) =>
    basename(addHashed(`vision/${parse(path).name}.bin`, gzipSync(readFileSync(path), { level: 9 }))),
  );
  return addHashed("vision/worker.js", await bundled("src/vision/worker.ts", { vision, visionLoader }));
}

const define = await addEngine();
const videos = addHashed("vision/videos.js", await bundled("src/vision/videos.ts"));
const visionWorker = await addVision();
const script = addHashed("app.js", await bundled("src/main.tsx", { videos, visionWorker }, { define }));
const style = addHashed("app.css", await bundled("src/styles/all.css"));
files.set("index.html", text("src/static/index.html").replace("$script", script).replace("$style", style));
// Minifying would drop its comments to bundlers.
files.set("solver.js", await bundled("src/solver.ts", {}, { define, minify: false }));
for (const name of ["icon.svg", "manifest.json"]) files.set(name, text(`src/static/${name}`));
for (const value of [180, 192, 512]) {
  const icon = new Resvg(text("src/static/icon.svg"), {
    fitTo: { mode: "width", value },
    font: { loadSystemFonts: false },
  });
  files.set(`icon-${value}.png`, icon.render().asPng());
}
files.set("credits.txt", credits(ENGINE_CREDITS, APP_CREDITS));
const onFirstUse = /^vision.*\.bin$/;
const kept = {
  files: [...files.keys()].filter((name) => !onFirstUse.test(name)),
  version: hashOf([...files.values()].map(hashOf).join()),
};
files.set("offline.js", await bundled("src/offline/worker.ts", kept, { format: "iife" }));

rmSync("site", { recursive: true, force: true });
for (const [name, content] of files) {
  mkdirSync(dirname(`site/${name}`), { recursive: true });
  writeFileSync(`site/${name}`, content);
}
console.log("The site is in web/site.");
