/** What building/site.ts tells the app and its workers. */
declare const BUILT: {
  worker: string;
  visionWorker: string;
  videos: string;
  visionLoader: string;
  /** ONNX Runtime and the two networks, each gzipped. */
  vision: string[];
  runtime: string;
  standard: string;
  library: string;
  /** The standard modules that the bridge loads. */
  imported: string[];
  bytes: number;
  info: import("pyodide").Lockfile["info"];
};

declare module "*.html" {
  const text: string;
  export default text;
}
