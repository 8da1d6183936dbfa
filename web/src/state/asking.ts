// How a screen asks the engine.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Calls, Look } from "../engine/calls.ts";
import { Engine, type Answer } from "../engine/engine.ts";
import { settle, type Game } from "./games.ts";

export const engine = new Engine();
/** For one piece of work, at first. */
export const SECONDS = 30;

export interface Work<Value> {
  value?: Value;
  error?: string;
  isRunning: boolean;
  cancel: () => void;
  retry: () => void;
}

/** Asks again whenever the question changes; null asks nothing. What it gives is always for the present question. */
export function useAnswer<Name extends keyof Calls>(
  name: Name,
  asked: Parameters<Calls[Name]>[0] | null,
  then?: (value: Answer<Name>) => void,
): Work<Answer<Name>> {
  const [tries, setTries] = useState(0);
  const question = asked && JSON.stringify([name, asked, tries]);
  const [done, setDone] = useState<{ question: string; value?: Answer<Name>; error?: string }>();
  const latest = useRef({ asked, then });
  latest.current = { asked, then };
  const isOpen = question !== null && done?.question !== question;

  useEffect(() => {
    const { asked } = latest.current;
    if (!isOpen || !asked) return;
    const ending = new AbortController();
    engine.call(name, asked, ending.signal).then(
      (value) => setDone({ question, value }),
      (error: Error) => ending.signal.aborted || setDone({ question, error: error.message }),
    );
    return () => ending.abort();
  }, [name, question, isOpen]);

  // Also for a question that comes again, as when another window has written an older state of the game.
  const answer = done?.question === question ? done : undefined;
  useLayoutEffect(() => void (answer?.value && latest.current.then?.(answer.value)), [answer]);

  return {
    ...answer,
    isRunning: isOpen,
    cancel: () => question && setDone({ question, error: "cancelled" }),
    retry: () => setTries(tries + 1),
  };
}

/** Has a game's taps taken. The last `look` stays until the next comes, and `isCurrent` if no tap has come since. */
export function useLook<Name extends "play" | "help">(name: Name, game: Game) {
  const [last, setLast] = useState<{ look: Answer<Name> & Look; of: string }>();
  const isCurrent = last?.of === JSON.stringify(game);
  const work = useAnswer(name, isCurrent ? null : { saved: game }, (look) => {
    const settled = settle(game, { ...look.changes, inputs: [] });
    if (settled) setLast({ look, of: JSON.stringify(settled) });
  });
  return { look: last?.look, isCurrent, work };
}
