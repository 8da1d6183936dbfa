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
import { addressOf, linkTo, reviewOf } from "../state/addresses.ts";
import { SECONDS, useAnswer } from "../state/asking.ts";
import type { Game } from "../state/games.ts";
import { nameOf } from "./home.tsx";

function Replay({
  shown,
  prefix,
  bar,
  children,
}: {
  shown: Shown;
  prefix: string;
  bar: ComponentChildren;
  children?: ComponentChildren;
}) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountReplay(root.current as HTMLElement, shown.replay, prefix), [shown, prefix]);
  const { verdict, account, rules } = shown.heading;
  return (
    <div class="replay">
      <header>
        {bar}
        <p tabIndex={0}>
          <strong id="verdict">{verdict}</strong> {account} <small>{rules}.</small>
        </p>
        {children}
      </header>
      <div class="parts" ref={root} dangerouslySetInnerHTML={{ __html: parts }} />
    </div>
  );
}

export function Solution({ game }: { game: Game }) {
  const [seconds, setSeconds] = useState(SECONDS);
  const work = useAnswer("solution", { saved: game, seconds });
  const found = work.value;
  const items = () => (
    <>
      <a class="button" href={linkTo(JSON.stringify(game.transcript), { ...game, kind: "play" })}>
        {game.transcript?.moves.length ? "Play on from here" : "Play this deal"}
      </a>
      {found && (
        <button onClick={() => download("solitaire-solution.txt", found.file)}>
          {["winnable", "won"].includes(found.verdict) ? "Save the solution" : "Save the verdict"}
        </button>
      )}
    </>
  );
  const bar = { title: nameOf(game), menu: <Menu game={game} items={items} /> };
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
  const work = useAnswer("review", hasMoves ? { saved, seconds: 2 * SECONDS } : null);
  const bar = { title: "Review", back: addressOf(game), menu: <Menu game={game} /> };
  if (work.value) return <Replay shown={work.value} prefix={reviewOf(game)} bar={<Bar {...bar} />} />;
  return (
    <Page {...bar}>{hasMoves ? <Working work={work} doing="Judging each move" /> : <p>No move has been made.</p>}</Page>
  );
}
