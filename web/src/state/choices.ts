// What was last chosen in the forms.
import { withPasses } from "../parts/rules.tsx";
import type { Rules } from "./games.ts";
import { read, write } from "./storage.ts";

export interface Choices {
  helpRules: Rules;
  undo: boolean;
  playRules: Rules;
  grade: string;
  warns: boolean;
  peeks: boolean;
  knowsMoojub: boolean;
}

const USUAL: Choices = {
  helpRules: { draw: "3" },
  undo: true,
  playRules: { draw: "3" },
  grade: "easy",
  warns: false,
  peeks: false,
  knowsMoojub: false,
};

export const hasChosen = () => read("choices") !== undefined;
export const choices = (): Choices => ({ ...USUAL, ...(read("choices") as object | undefined) });
/** The draw is worked out from a game's pictures, if it is one of the usual two. */
export function rulesToWatchBy(): Rules {
  const { draw, ...others } = choices().helpRules;
  return [1, 3].includes(Number(draw ?? 3)) ? others : withPasses(choices().helpRules);
}

export const choose = (changes: Partial<Choices>) => void write("choices", { ...choices(), ...changes });
