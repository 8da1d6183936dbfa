// The notices of all that the site and the package hold. Those in licences/ are in no package that the build installs.
import { readFileSync } from "node:fs";
import { version } from "pyodide";

const text = (path: string) => readFileSync(path, "utf8");
const [PYTHON, EMSCRIPTEN] = [".tools/env/lib/python3.13", ".tools/env/lib/emscripten-4.0.9"];
const PREACT = text("node_modules/preact/LICENSE");

interface Credits {
  summary: string;
  notices: Record<string, string>;
}

export const APP_CREDITS: Credits = {
  summary: text("building/credits/app.txt"),
  notices: {
    Preact: PREACT,
    "ONNX Runtime": PREACT.replace(/Copyright.*/, "Copyright (c) Microsoft Corporation"), // its package lacks this text
  },
};

export const ENGINE_CREDITS: Credits = {
  summary: text("building/credits/engine.txt").replaceAll("$version", version),
  notices: {
    "Pyodide and hiwire": text("building/licences/MPL-2.0.txt"),
    "error-stack-parser and StackFrame, in Pyodide": text("building/licences/error-stack-parser.txt"),
    Python: text(`${PYTHON}/LICENSE.txt`),
    defusedxml: text(`${PYTHON}/site-packages/defusedxml-0.7.1.dist-info/LICENSE`),
    "expat, in Python": text(".tools/licences/libexpat/COPYING"),
    "mpdecimal, in Python": text(".tools/licences/libmpdec/COPYRIGHT.txt"),
    "HACL*, in Python": text("building/licences/HACL.txt"),
    "libffi, in Python": text(".tools/licences/libffi/LICENSE"),
    "zlib, in Python": text(".tools/licences/libzlib/LICENSE"),
    "bzip2, in Python": text(".tools/licences/bzip2/LICENSE"),
    "mimalloc, in Python": text(`${EMSCRIPTEN}/system/lib/mimalloc/LICENSE`),
    "Other work in Python": text("building/licences/in-python.txt"),
    Emscripten: text(`${EMSCRIPTEN}/LICENSE`),
    "musl, in Emscripten": text(`${EMSCRIPTEN}/system/lib/libc/musl/COPYRIGHT`),
    "MiniLZ4, in Emscripten": text(`${EMSCRIPTEN}/third_party/mini-lz4.js`).replace(/^\/\*|\*\/.*/gs, ""),
    "libc++, in Emscripten": text(`${EMSCRIPTEN}/system/lib/libcxx/LICENSE.TXT`),
    "libc++abi, in Emscripten": text(`${EMSCRIPTEN}/system/lib/libcxxabi/LICENSE.TXT`),
    "libunwind, in Emscripten": text(`${EMSCRIPTEN}/system/lib/libunwind/LICENSE.TXT`),
    "compiler-rt, in Emscripten": text(`${EMSCRIPTEN}/system/lib/compiler-rt/LICENSE.TXT`),
  },
};

export function credits(...parts: Credits[]): string {
  const rule = "#".repeat(80);
  const notices = parts
    .flatMap((part) => Object.entries(part.notices))
    .map(([name, notice]) => `${rule}\n${name}\n${rule}\n\n${notice.trimEnd()}\n`);
  // The mark tells a browser that this is UTF-8, which a plain host does not.
  const opening = "\ufeffSolitaire Solve includes the work of others. Their licences follow in full.\n";
  return [[opening, ...parts.map((part) => part.summary)].join("\n"), ...notices].join("\n\n");
}
