// The engine alone, for any page that is served beside it. See docs/web.md.
import { Engine } from "./engine/engine.ts";

interface Options {
  seconds?: number;
  signal?: AbortSignal;
}

export async function load({ onProgress }: { onProgress?: (share: number) => void } = {}) {
  const engine = new Engine();
  engine.listeners.add(() => onProgress?.(engine.share));
  const { version } = await engine.call("version", {});

  const asking =
    (name: "solve" | "hint") =>
    async (deal: string | number | bigint, rules: object = {}, { seconds = 60, signal }: Options = {}) => {
      // A larger number has been rounded, and would be another deal.
      const isWhole = typeof deal === "bigint" || Number.isSafeInteger(deal);
      const asked = { deal: isWhole ? String(deal) : (deal ?? null), rules, seconds: Number(seconds) || 0 };
      const { warnings, ...row } = await engine.call(name, asked, signal);
      for (const warning of warnings) console.warn(warning);
      return row;
    };
  return { version, solve: asking("solve"), hint: asking("hint"), close: () => engine.close() };
}
