// How a screen asks the engine.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Calls, Look } from "../engine/calls.ts";
import { Engine, type Answer } from "../engine/engine.ts";
import { page } from "../engine/page.ts";
import { settle, type Game } from "./games.ts";
import { keepScreen, keptScreen } from "./screens.ts";

export const engine = new Engine(page, { startsFaster: true });
/** For one piece of work, at first. */
export const SECONDS = 30;

export interface Work<Value> {
  value?: Value;
  error?: string;
  /** Whether the error lies in what was asked, so that asking again would not help. */
  isRefused?: boolean;
  isRunning: boolean;
  cancel: () => void;
  retry: () => void;
}

/** The engine does not read a game's `outcome`, so noting that makes no new question. */
const spelled = (asked: unknown) =>
  JSON.stringify(asked, (key, value: unknown) => (key === "outcome" ? undefined : value));

/**
 * Asks again whenever the question changes; null asks nothing. What it gives is always for the present question.
 * The answer is kept for the next visit, if it is `keptFor` a game.
 */
export function useAnswer<Name extends keyof Calls>(
  name: Name,
  asked: Parameters<Calls[Name]>[0] | null,
  then?: (value: Answer<Name>) => void,
  keptFor?: Game,
): Work<Answer<Name>> {
  const [tries, setTries] = useState(0);
  const question = asked && spelled([name, asked, tries]);
  const [done, setDone] = useState<({ question: string } & Partial<Work<Answer<Name>>>) | undefined>(
    () => keptFor && keptScreen<Answer<Name>>(keptFor.id, name),
  );
  const id = keptFor?.id;
  const latest = useRef({ asked, then });
  latest.current = { asked, then };
  const isOpen = question !== null && done?.question !== question;

  useEffect(() => {
    const { asked } = latest.current;
    if (!isOpen || !asked) return;
    const ending = new AbortController();
    engine.call(name, asked, ending.signal).then(
      (value) => {
        setDone({ question, value });
        if (id) keepScreen(id, name, { question, value });
      },
      (error: Error) =>
        ending.signal.aborted || setDone({ question, error: error.message, isRefused: error.name === "InputError" }),
    );
    return () => ending.abort();
  }, [name, question, isOpen, id]);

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
  const [last, setLast] = useState(() => keptScreen<Answer<Name> & Look>(game.id, name));
  const isCurrent = last?.question === spelled(game);
  const work = useAnswer(name, isCurrent ? null : { saved: game }, (value) => {
    const settled = settle(game, { ...value.changes, inputs: [] });
    if (!settled) return;
    const question = spelled(settled);
    setLast({ question, value });
    keepScreen(game.id, name, { question, value: { ...value, changes: {}, refusal: null } });
  });
  return { look: last?.value, isCurrent, work };
}
