// The engine alone, for any page and for Node. See docs/web.md.
import { Engine } from "./engine/engine.ts";
import { filesIn } from "./engine/files.ts";
import { node } from "./engine/node.ts";
import { page } from "./engine/page.ts";
import type { Deal, HintRow, LoadOptions, Options, Rules, Solver, SolveRow } from "./package/solver.d.ts";

const isPlain = (value: unknown) => Object.prototype.toString.call(value) === "[object Object]";

/** JSON would make no limit of `NaN`, and another deal of a rounded seed. The library refuses what they become here. */
function exactly(_: string, value: unknown) {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "number" || value === Infinity) return value;
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : value.toExponential();
}

/** The library refuses null. */
function textOf(deal: Deal): string | null {
  if (typeof deal === "object") return isPlain(deal) ? JSON.stringify(deal, exactly) : null;
  return typeof deal === "string" || typeof deal === "bigint" || Number.isSafeInteger(deal) ? String(deal) : null;
}

export async function load({ onProgress, engine: folder }: LoadOptions = {}): Promise<Solver> {
  // Not by `process` or `window`, since Electron's pages have the one, and a test's mock of a page the other.
  const platform = "Worker" in globalThis && "XMLHttpRequest" in globalThis ? page : await node();
  const engine = new Engine(platform, folder === undefined ? {} : { files: filesIn(platform.addressOf(folder)) });
  engine.listeners.add(() => queueMicrotask(() => onProgress?.(engine.share))); // so that its errors stop nothing
  const { version } = await engine.call("version", {});

  const asking =
    <Row>(name: "solve" | "hint") =>
    async (deal: Deal, rules: Rules = {}, { seconds = 60, signal }: Options = {}) => {
      const asked = {
        deal: textOf(deal),
        rules: isPlain(rules) ? (JSON.parse(JSON.stringify(rules, exactly)) as object) : null, // a `Map` would be empty
        seconds: Math.min(Number(seconds) || 0, Number.MAX_SAFE_INTEGER),
      };
      const { warnings, ...row } = await engine.call(name, asked, signal);
      for (const warning of warnings) console.warn(warning);
      return row as Row;
    };
  return { version, solve: asking<SolveRow>("solve"), hint: asking<HintRow>("hint"), close: () => engine.close() };
}
