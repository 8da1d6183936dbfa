// Makes a game of a link, a text or a file.
import { useLayoutEffect } from "preact/hooks";
import { Notice, Working, sentence } from "../parts/basics.tsx";
import { Page } from "../parts/page.tsx";
import { goInstead } from "../state/addresses.ts";
import { useAnswer } from "../state/asking.ts";
import { allGames, create, type Game, type Kind, type Rules } from "../state/games.ts";

export interface Source {
  text?: string;
  file?: string;
  kind: string;
  rules: Rules;
  undo?: boolean;
  name?: string;
}

/** The same thing opened twice is one game. */
function keep(game: Partial<Game> & { kind: Kind }) {
  const whole = ({ kind, name, undo, transcript: it, isMade = false, otherRules, entry }: Partial<Game>) =>
    JSON.stringify([kind, name, undo, it?.deal, it?.rules, it?.moves, isMade, otherRules, !it && entry]);
  goInstead(allGames().find((other) => whole(other) === whole(game)) ?? create(game));
}

/** It goes on by itself, unless there is something to read or to ask, or the rules have been changed meanwhile. */
export function Opening({ source, isChanged = false }: { source: Source; isChanged?: boolean }) {
  const { text, file, kind, rules } = source;
  const work = useAnswer("open", { text, file, kind, rules });
  const { warnings = [], ...found } = work.value ?? {};
  const game = work.value && (found as Partial<Game> & { kind: Kind });
  const undo = game?.undo ?? source.undo;
  const asksOfUndo = game?.kind === "help" && undo === undefined;
  const waits = warnings.length > 0 || asksOfUndo || isChanged;
  const open = (undo = false) => game && keep({ ...game, undo, name: source.name ?? game.name });
  useLayoutEffect(() => void (waits || open(undo)));
  if (!game || !waits) return <Working work={work} doing="Reading the deal" />;
  const warning = warnings.length ? sentence(warnings.join("; ")) : "";
  return asksOfUndo ? (
    <Notice words={`${warning}\nCan you undo in this game?`.trim()}>
      <button type="button" onClick={() => open(true)}>
        Yes
      </button>
      <button type="button" onClick={() => open(false)}>
        No
      </button>
    </Notice>
  ) : (
    <Notice words={warning || "The deal can be read with these rules."}>
      <button type="button" onClick={() => open(undo)}>
        Go on
      </button>
    </Notice>
  );
}

export function Link({ isCut, ...source }: Source & { isCut: boolean }) {
  return (
    <Page title="A deal from a link">
      {isCut ? (
        <Notice words="This link is cut short. Ask for it again, and open it whole." />
      ) : (
        <Opening source={source} />
      )}
    </Page>
  );
}
