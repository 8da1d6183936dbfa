// The player's way through the puzzles: how hard they are, and which come back.
import type { Puzzle } from "../engine/calls.ts";
import { ownGames, summaryOf } from "./record.ts";
import { read, write } from "./storage.ts";

const COMES_BACK_AFTER = 3; // other puzzles
const RIGHT_FOR_A_LEVEL = 2;
const LEVELS = 3;
const MOST_KEPT = 200;

interface Progress {
  puzzle?: Puzzle & { from?: "own" | "missed" };
  answer?: string;
  /** Whether the answer has been counted. */
  isDone?: boolean;
  done: number;
  right: number;
  /** Right answers raise it by one, and a wrong one lowers it by a level. */
  skill: number;
  missed: { puzzle: Puzzle; due: number }[];
  /** The deals of those from the player's own games that have been asked. */
  asked: string[];
}

const FRESH: Progress = { done: 0, right: 0, skill: 0, missed: [], asked: [] };

export const progress = (): Progress => ({ ...FRESH, ...(read("puzzles") as object | undefined) });
const change = (changes: Partial<Progress>) => void write("puzzles", { ...progress(), ...changes });
export const level = () => 1 + Math.floor(progress().skill / RIGHT_FOR_A_LEVEL);

export const ask = (puzzle?: Progress["puzzle"]) => change({ puzzle, answer: undefined, isDone: false });
export const answer = (move: string) => progress().isDone || change({ answer: move });

export function count(isRight: boolean) {
  const { puzzle, isDone, done, right, skill, missed, asked } = progress();
  if (!puzzle || isDone) return;
  const deal = puzzle.transcript?.deal ?? "";
  const others = missed.filter((it) => it.puzzle.transcript?.deal !== deal);
  change({
    isDone: true,
    done: done + 1,
    right: right + Number(isRight),
    skill: Math.max(0, Math.min(LEVELS * RIGHT_FOR_A_LEVEL - 1, skill + (isRight ? 1 : -RIGHT_FOR_A_LEVEL))),
    missed: (isRight ? others : [...others, { puzzle, due: done + 1 + COMES_BACK_AFTER }]).slice(-MOST_KEPT),
    asked: (puzzle.from === "own" ? [...asked, deal] : asked).slice(-MOST_KEPT),
  });
}

/** One that was missed and is due, or else one from the player's own mistakes. */
export function waiting(tip: string | null): Progress["puzzle"] {
  const { done, missed, asked } = progress();
  const fits = (puzzle: Puzzle) => !tip || puzzle.tip === tip;
  const due = missed.find(({ puzzle, due }) => due <= done && fits(puzzle));
  if (due) return { ...due.puzzle, from: "missed" };
  const own = ownGames()
    .flatMap((game) => summaryOf(game)?.puzzles ?? [])
    .find((puzzle) => fits(puzzle) && !asked.includes(puzzle.transcript?.deal ?? ""));
  return own && { ...own, from: "own" };
}
