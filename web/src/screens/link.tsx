// Makes a game of a link, a text or a file.
import { useLayoutEffect } from "preact/hooks";
import { Notice, Working } from "../parts/basics.tsx";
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
}

/** The same thing opened twice is one game. */
function keep(game: Partial<Game> & { kind: Kind }) {
  const whole = ({ kind, undo, transcript }: Partial<Game>) => JSON.stringify([kind, undo, transcript]);
  goInstead(allGames().find((other) => whole(other) === whole(game)) ?? create(game));
}

export function Opening({ source: { text, file, kind, rules, undo = false } }: { source: Source }) {
  const work = useAnswer("open", { text, file, kind, rules });
  const { warnings = [], ...found } = work.value ?? {};
  const open = () => "kind" in found && keep({ ...(found as Game), undo });
  useLayoutEffect(() => void (warnings.length || open()));
  if (work.error) return <Notice words={work.error} />;
  return warnings.length ? (
    <Notice words={warnings.join("; ")}>
      <button type="button" onClick={open}>
        Go on
      </button>
    </Notice>
  ) : (
    <Working work={work} doing="Reading the deal" />
  );
}

export function Link(source: Source) {
  return (
    <Page title="A deal from a link">
      <Opening source={source} />
    </Page>
  );
}
