// Sits beside a game that is played elsewhere: says what to do, and asks for the cards that turn up.
import { cardWords } from "@pages/cards.js";
import { useState } from "preact/hooks";
import { Notice, Sheet, Switch, Working } from "../parts/basics.tsx";
import { Board } from "../parts/board.tsx";
import type { Handle } from "../parts/dragging.ts";
import { useKeptFocus } from "../parts/keyboard.ts";
import { Menu } from "../parts/menu.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { addressOf } from "../state/addresses.ts";
import { SECONDS, useAnswer, useLook } from "../state/asking.ts";
import type { GameEvent } from "../state/events.ts";
import { branch, edit, send, settle, type Game } from "../state/games.ts";
import { Chances, Correction, FirstTable, WentUp, type Slip } from "./help-sheets.tsx";
import { End, Question, Steps } from "./help-steps.tsx";
import { nameOf } from "./home.tsx";

export function Help({ game }: { game: Game }) {
  const { look, isCurrent, work } = useLook("help", game);
  const tap = (event: GameEvent) => send(game.id, event);
  const back = () => tap({ type: "Back" });
  const [sheet, setSheet] = useState<Handle | { slip: Slip } | "chances" | "table" | "up">();
  const close = () => setSheet(undefined);
  const needsAdvice = isCurrent && game.transcript && !game.plan?.length && !look?.won;
  const thinking = useAnswer("think", needsAdvice ? { saved: game, seconds: SECONDS } : null, ({ plan }) =>
    settle(game, { plan }),
  );
  const panel = useKeptFocus<HTMLElement>(".primary", ".choices button", ".picker button");
  if (!look) {
    return (
      <Page title={nameOf(game)} menu={<Menu game={game} />}>
        <Working work={work} doing="Opening the game" />
      </Page>
    );
  }

  const say = (event: GameEvent) => {
    close();
    tap(event);
  };
  const hasMoves = Boolean(game.transcript?.moves.length);
  // Some of the moves may not fit the corrected table, so the game that has them stays in the list.
  const reenter = (pile: string) => {
    close();
    if (hasMoves) location.hash = addressOf(branch(game, { type: "ReenterPile", pile }));
    else tap({ type: "ReenterPile", pile });
  };
  const setUndo = (undo: boolean) => edit(game.id, { undo, inputs: [{ type: "Rethink" }] });
  const items = (closeMenu: () => void) => {
    const then = (action: () => void) => () => {
      closeMenu();
      action();
    };
    return (
      <>
        <Switch label="I can undo" isOn={game.undo} set={setUndo} />
        <button onClick={then(() => setSheet({ slip: {} }))}>Correct a card</button>
        {game.transcript && <button onClick={then(() => setSheet("chances"))}>The chance of each move</button>}
        {game.transcript && <button onClick={then(() => setSheet("up"))}>A card went up by itself</button>}
        {hasMoves && <button onClick={then(() => tap({ type: "Undo", count: 1 }))}>I took a move back</button>}
        {hasMoves && <button onClick={then(() => tap({ type: "Restart" }))}>I went back to the start</button>}
        {look.piles.length > 0 && (
          <button onClick={then(() => setSheet("table"))}>Change the table I began with</button>
        )}
      </>
    );
  };
  const pickGrey = (card: string) =>
    look.seen.includes(card) ? setSheet({ slip: { wrong: card, isAgain: true } }) : tap({ type: "GiveCard", card });
  return (
    <main class="stage" aria-busy={!isCurrent || thinking.isRunning}>
      <Bar title={nameOf(game)} rules={rulesOf(game)} menu={<Menu game={game} items={items} />}>
        {look.score && <output aria-label="Score">{look.score}</output>}
      </Bar>
      <Board
        scene={look.scene}
        path={look.path}
        pile={look.ask?.pile}
        drop={(path) => tap({ type: "MakeMove", move: path.move })}
        tap={(handle) => (handle.spot ?? handle.paths[0]) && setSheet(handle)}
      />
      <section class="panel" ref={panel} aria-label="What to do">
        {look.refusal && <Notice words={look.refusal} />}
        {work.error && <Working work={work} doing="" />}
        {look.ask ? (
          <Question {...{ look, ask: look.ask, tap, back, pickGrey }} />
        ) : look.steps.length ? (
          <Steps {...{ look, tap, back }} />
        ) : (
          <End {...{ game, look, thinking, back }} correct={() => setSheet({ slip: {} })} />
        )}
      </section>
      {sheet === "chances" ? (
        <Chances game={game} close={close} />
      ) : sheet === "table" ? (
        <FirstTable look={look} choose={reenter} close={close} />
      ) : sheet === "up" ? (
        <WentUp say={say} close={close} />
      ) : sheet && "slip" in sheet ? (
        <Correction slip={sheet.slip} look={look} close={close} fix={say} />
      ) : (
        sheet && (
          <Sheet title={sheet.spot ? `The ${cardWords(sheet.spot[0])}` : "The stock"} close={close}>
            {sheet.paths.length > 0 && <p>Did you, or your app, make a move that was not advised?</p>}
            {sheet.paths.map((path) => (
              <button key={path.move} onClick={() => say({ type: "MakeMove", move: path.move })}>
                {path.words}
              </button>
            ))}
            {sheet.spot && (
              <button onClick={() => setSheet({ slip: { wrong: sheet.spot?.[0] } })}>Correct this card</button>
            )}
          </Sheet>
        )
      )}
    </main>
  );
}
