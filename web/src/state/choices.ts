// What was last chosen in the forms.
import type { Rules } from "./games.ts";
import { read, write } from "./storage.ts";

export interface Choices {
  helpRules: Rules;
  undo: boolean;
  playRules: Rules;
  grade: string;
  warns: boolean;
  knowsMoojub: boolean;
}

const USUAL: Choices = {
  helpRules: { draw: "3" },
  undo: true,
  playRules: { draw: "3" },
  grade: "easy",
  warns: false,
  knowsMoojub: false,
};

export const hasChosen = () => read("choices") !== undefined;
export const choices = (): Choices => ({ ...USUAL, ...(read("choices") as object | undefined) });
export const choose = (changes: Partial<Choices>) => void write("choices", { ...choices(), ...changes });
