// A solution or a review, with the code of the exported pages.
import parts from "@pages/replay.html";
import { mountReplay } from "@pages/replay.js";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Shown } from "../engine/calls.ts";
import { Working } from "../parts/basics.tsx";
import { download } from "../parts/files.tsx";
import { Menu } from "../parts/menu.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { addressOf, linkTo, reviewOf } from "../state/addresses.ts";
import { SECONDS, useAnswer } from "../state/asking.ts";
import { choices } from "../state/choices.ts";
import type { GameEvent } from "../state/events.ts";
import { branch, noteOutcome, type Game } from "../state/games.ts";
import { fileNameOf, nameOf } from "../state/names.ts";

const OUTCOMES: Record<string, string> = {
  winnable: "Can be won",
  won: "Can be won",
  unwinnable: "Cannot be won",
  lost: "Cannot be won",
  unknown: "Not decided",
};
const OF_UNDO = "Moves are judged as if there were no undo, so one that you were led to may count as a mistake.";
const OF_HINTS =
  "Moves are judged by the cards that had shown. With Peek, Hint sees every card, so its move may count as a mistake.";

function Replay({
  shown,
  prefix,
  bar,
  aside,
  children,
}: {
  shown: Shown;
  prefix: string;
  bar: ComponentChildren;
  aside?: string;
  children?: ComponentChildren;
}) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountReplay(root.current as HTMLElement, shown.replay, prefix), [shown, prefix]);
  const { verdict, account } = shown.heading;
  return (
    <div class="replay">
      <header>
        {bar}
        <p tabIndex={0}>
          <strong id="verdict">{verdict}</strong> {account} {aside}
        </p>
        {children}
      </header>
      <div class="parts" ref={root} dangerouslySetInnerHTML={{ __html: parts }} />
    </div>
  );
}

export function Solution({ game }: { game: Game }) {
  const [seconds, setSeconds] = useState(SECONDS);
  const work = useAnswer(
    "solution",
    { saved: game, seconds },
    ({ verdict }) => noteOutcome(game, OUTCOMES[verdict]),
    game,
  );
  const found = work.value;
  const items = () => (
    <>
      <a class="button" href={linkTo(JSON.stringify(game.transcript), { ...game, kind: "play" })}>
        {game.transcript?.moves.length ? "Play on from here" : "Play this deal"}
      </a>
      {found && (
        <button onClick={() => download(`${fileNameOf(game)}-solution.txt`, found.file)}>
          {["winnable", "won"].includes(found.verdict) ? "Save the solution" : "Save the verdict"}
        </button>
      )}
    </>
  );
  const bar = { title: nameOf(game), rules: rulesOf(game), menu: <Menu game={game} items={items} /> };
  if (!found) {
    return (
      <Page {...bar}>
        <Working work={work} doing="Solving" />
      </Page>
    );
  }
  return (
    <Replay shown={found} prefix={addressOf(game)} bar={<Bar {...bar} />}>
      <div class="actions">
        {found.verdict === "unknown" && <button onClick={() => setSeconds(4 * seconds)}>Search longer</button>}
        {Boolean(game.transcript?.moves.length) && (
          <a class="button" href={reviewOf(game)}>
            Review the moves
          </a>
        )}
      </div>
    </Replay>
  );
}

export function Review({ game }: { game: Game }) {
  const [saved] = useState(game); // so that a move in another tab does not begin it again
  const hasMoves = Boolean(saved.transcript?.moves.length);
  const work = useAnswer("review", hasMoves ? { saved, seconds: 2 * SECONDS } : null, undefined, game);
  const bar = { title: "Review", rules: rulesOf(game), back: addressOf(game), menu: <Menu game={game} /> };
  const ofAdvice = game.kind === "play" ? (choices().peeks ? OF_HINTS : "") : game.undo ? OF_UNDO : "";
  const aside = game.remarks ?? (work.value?.replay.chances.length ? ofAdvice : "");
  const again = (event: GameEvent) => (location.hash = addressOf(branch({ ...game, remarks: undefined }, event)));
  if (work.value) {
    const { isFresh } = work.value;
    return (
      <Replay shown={work.value} prefix={reviewOf(game)} bar={<Bar {...bar} />} aside={aside}>
        {game.remarks !== undefined && (
          <div class="actions">
            <button onClick={() => again({ type: isFresh ? "DealAgain" : "Restart" })}>
              {isFresh ? "Lead me through this deal again" : "Lead me from its first table"}
            </button>
          </div>
        )}
      </Replay>
    );
  }
  return (
    <Page {...bar}>{hasMoves ? <Working work={work} doing="Judging each move" /> : <p>No move has been made.</p>}</Page>
  );
}
