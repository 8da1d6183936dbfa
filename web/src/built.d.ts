/** What the build tells the app and its workers. */
declare const BUILT: {
  visionWorker: string;
  videos: string;
  visionLoader: string;
  /** ONNX Runtime and the two networks, each gzipped. */
  vision: string[];
  standardHash: string;
  /** The standard modules that the bridge loads. */
  imported: string[];
  bytes: number;
  info: import("pyodide").Lockfile["info"];
};

/** The engine's files, from the top of the site. The build writes out each `ENGINE.name` as a string. */
declare const ENGINE: Record<"worker" | "nodeWorker" | "runtime" | "standard" | "library", string>;

declare module "*.html" {
  const text: string;
  export default text;
}
