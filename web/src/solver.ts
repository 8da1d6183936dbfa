// The engine alone, for any page that is served beside it. See docs/web.md.
import { Engine } from "./engine/engine.ts";

interface Options {
  seconds?: number;
  signal?: AbortSignal;
}

/** JSON would make no rules of a `Map`, and no limit of `NaN`. The library refuses what they become here. */
function asJson(rules: object) {
  if (Object.prototype.toString.call(rules) !== "[object Object]") return null;
  return Object.fromEntries(Object.entries(rules).map(([name, it]) => [name, Number.isNaN(it) ? "NaN" : it]));
}

export async function load({ onProgress }: { onProgress?: (share: number) => void } = {}) {
  const engine = new Engine();
  engine.listeners.add(() => queueMicrotask(() => onProgress?.(engine.share))); // so that its errors stop nothing
  const { version } = await engine.call("version", {});

  const asking =
    (name: "solve" | "hint") =>
    async (deal: string | number | bigint, rules: object = {}, { seconds = 60, signal }: Options = {}) => {
      // A larger number has been rounded, and would be another deal.
      const isWhole = typeof deal === "bigint" || Number.isSafeInteger(deal);
      const time = Math.min(Number(seconds) || 0, Number.MAX_SAFE_INTEGER);
      const asked = { deal: isWhole ? String(deal) : (deal ?? null), rules: asJson(rules), seconds: time };
      const { warnings, ...row } = await engine.call(name, asked, signal);
      for (const warning of warnings) console.warn(warning);
      return row;
    };
  return { version, solve: asking("solve"), hint: asking("hint"), close: () => engine.close() };
}
