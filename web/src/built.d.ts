/** What building/site.ts tells the app and the engine's worker. */
declare const BUILT: {
  worker: string;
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
