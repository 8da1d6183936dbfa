// Sits beside a game that is played elsewhere: says what to do, and asks for the cards that turn up.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, Loading, Notice, Working } from "../parts/basics.tsx";
import { Board } from "../parts/board.tsx";
import { FileButton } from "../parts/files.tsx";
import { useKeptFocus } from "../parts/keyboard.ts";
import { Menu } from "../parts/menu.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { Reading } from "../parts/reading.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { Screenshot } from "../parts/shot.tsx";
import { addressOf } from "../state/addresses.ts";
import { SECONDS, engine, useAnswer, useLook } from "../state/asking.ts";
import type { GameEvent } from "../state/events.ts";
import { branch, edit, noteOutcome, remove, send, settle, type Game } from "../state/games.ts";
import { nameOf } from "../state/names.ts";
import { readInto, reading, shotOf, stopReading } from "../state/pictures.ts";
import { prepareToRead } from "../vision/reader.ts";
import { Chances, FirstTable, HowFar, ItsRules } from "./help-sheets.tsx";
import { GivenBefore, Tapped, WentUp, WhichCard, type Props } from "./help-slips.tsx";
import { End, GoBack, Question, Steps } from "./help-steps.tsx";

type Content = (props: Props) => ComponentChildren;

export function Help({ game }: { game: Game }) {
  const { look, isCurrent, work } = useLook("help", game);
  const [sheet, setSheet] = useState<{ content: Content; card?: string }>();
  const needsAdvice = isCurrent && game.transcript && !game.plan?.length && !look?.won && !look?.goBack;
  const thinking = useAnswer("think", needsAdvice ? { saved: game, seconds: SECONDS } : null, ({ plan, ending }) =>
    ending ? noteOutcome(game, ending.verdict === "unwinnable" ? "Lost" : "") : settle(game, { plan }),
  );
  const panel = useKeptFocus<HTMLElement>(".primary", ".choices button", ".picker button");
  if (!look) {
    return (
      <Page title={nameOf(game)} menu={<Menu game={game} />}>
        <Working work={work} doing="Opening the game" />
      </Page>
    );
  }

  const tap = (event: GameEvent) => {
    if (reading.error) stopReading();
    send(game.id, event);
  };
  const back = () => {
    if (!look.isScanned || game.earlier?.length || game.inputs.length) return tap({ type: "Back" });
    location.replace("#help"); // for another picture
    remove(game.id);
  };
  const shot = look.isScanned && shotOf(game.id);
  // While a pile is asked about, the picture has all the room.
  const isOfAPile = shot && look.ask?.pile !== "table";
  const open = (content: Content) => setSheet({ content });
  const close = () => setSheet(undefined);
  const say = (event: GameEvent) => {
    close();
    tap(event);
  };
  const hasMoves = Boolean(game.transcript?.moves.length);
  const afterTheSteps = (then: (taken: GameEvent[]) => void) => {
    const choose = (count: number) => {
      close();
      then(count ? [{ type: "TakeSteps", count }] : []);
    };
    if (look.steps.length && !look.isMade) open((props) => <HowFar {...props} choose={choose} />);
    else choose(0);
  };
  const mend = (event: GameEvent) =>
    afterTheSteps((taken) => {
      // Nobody knows yet which moves will fit a pile that is entered again, so the game that has them stays in the list.
      if (event.type === "ReenterPile" && hasMoves) location.hash = addressOf(branch(game, ...taken, event));
      else send(game.id, ...taken, event);
    });
  const setUndo = (undo: boolean) =>
    afterTheSteps((taken) => edit(game.id, { undo, inputs: [...taken, { type: "Rethink" }] }));

  const items = (closeMenu: () => void) => {
    const item = (words: string, action: GameEvent | Content) => {
      const choose = () => {
        closeMenu();
        if (typeof action === "function") open(action);
        else tap(action);
      };
      return <button onClick={choose}>{words}</button>;
    };
    return (
      <>
        {item("Correct a card", (props) => (
          <WhichCard {...props} />
        ))}
        {game.transcript && item("The chance of each move", (props) => <Chances {...props} game={game} />)}
        {game.transcript && item("A card went up by itself", (props) => <WentUp {...props} />)}
        {hasMoves && item("I took a move back", { type: "Undo", count: 1 })}
        {hasMoves && item("I went back to the start", { type: "Restart" })}
        {look.piles.length > 0 && item("Change the table I began with", (props) => <FirstTable {...props} />)}
      </>
    );
  };
  const pickGrey = (card: string) =>
    card in look.seen
      ? setSheet({ content: (props) => <GivenBefore {...props} card={card} />, card })
      : tap({ type: "GiveCard", card });
  const showRules = () => open((props) => <ItsRules {...props} game={game} setUndo={setUndo} />);
  return (
    <main
      class={shot ? `stage with-shot ${isOfAPile ? "asking" : ""}` : "stage"}
      aria-busy={!isCurrent || thinking.isRunning}
    >
      <Bar title={nameOf(game)} rules={rulesOf(game)} menu={<Menu game={game} items={items} />}>
        {(look.score ?? look.passes) && (
          <output aria-label="Score">
            {look.score}
            <small>{look.passes}</small>
          </output>
        )}
        {game.transcript && !look.won && (
          <span onClick={prepareToRead}>
            <FileButton label="A new screenshot" accept="image/*" take={(picture) => readInto(game, picture)}>
              <Icon name="picture" />
            </FileButton>
          </span>
        )}
        <button class="round" aria-label="Rules" aria-haspopup="dialog" onClick={showRules}>
          <Icon name="about" />
        </button>
      </Bar>
      {shot && <Screenshot shot={shot} pile={look.ask?.pile} />}
      {!isOfAPile && (
        <Board
          scene={look.scene}
          path={sheet?.card ? null : look.path}
          pile={look.ask?.pile}
          marked={([card]) => card === sheet?.card}
          unsure={look.unsure}
          hidesTheCount={look.isScanned || (look.hasCounts && !game.transcript)}
          drop={(path) => tap({ type: "MakeMove", move: path.move })}
          tap={(handle) =>
            setSheet({ content: (props) => <Tapped {...props} handle={handle} />, card: handle.spot?.[0] })
          }
        />
      )}
      <section class="panel" ref={panel} aria-label="What to do">
        <Reading />
        {look.refusal && <Notice words={look.refusal} />}
        {work.error && <Working work={work} doing="" />}
        {!engine.isReady && work.isRunning && <Loading />}
        {look.goBack ? (
          <GoBack {...{ look, tap, back }} words={look.goBack} />
        ) : look.ask ? (
          <Question {...{ look, ask: look.ask, tap, back, pickGrey }} />
        ) : look.steps.length ? (
          <Steps {...{ look, tap, back }} />
        ) : (
          <End {...{ game, look, thinking, tap, back }} />
        )}
      </section>
      {sheet?.content({ look, say, mend, open, close })}
    </main>
  );
}
