// A game of Klondike or Moojub.
import { useEffect, useState } from "preact/hooks";
import { Icon, Notice, Sheet, Working } from "../parts/basics.tsx";
import { Board } from "../parts/board.tsx";
import type { Handle } from "../parts/dragging.ts";
import { useKeptFocus, useKeys } from "../parts/keyboard.ts";
import { Menu } from "../parts/menu.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { addressOf, reviewOf } from "../state/addresses.ts";
import { SECONDS, useAnswer, useLook } from "../state/asking.ts";
import { choices } from "../state/choices.ts";
import type { GameEvent } from "../state/events.ts";
import { create, gameWith, send, type Game } from "../state/games.ts";
import { nameOf } from "./home.tsx";
import { WarningSwitch } from "./play-start.tsx";

const SECONDS_TO_WARN = 0.6; // the next move waits for it
const MILLISECONDS_TO_FINISH_A_MOVE = 90;

export function Play({ game }: { game: Game }) {
  const { look, isCurrent, work } = useLook("play", game);
  const [hintAt, setHintAt] = useState<number>();
  const [choosing, setChoosing] = useState<Handle>();
  const [isFinishing, setFinishing] = useState(false);
  const wantsHint = hintAt === game.changed;
  const isOpen = isCurrent && !look?.won && !isFinishing;
  const seconds = wantsHint ? SECONDS : SECONDS_TO_WARN;
  const coach = useAnswer("coach", isOpen && (wantsHint || choices().warns) ? { saved: game, seconds } : null);

  const next = isFinishing && isCurrent && look?.finish[0];
  useEffect(() => {
    const timer = next
      ? setTimeout(() => send(game.id, { type: "MakeMove", move: next }), MILLISECONDS_TO_FINISH_A_MOVE)
      : undefined;
    return () => clearTimeout(timer);
  }, [game.id, next]);

  const act = (event: GameEvent) => {
    setChoosing(undefined);
    setFinishing(false);
    send(game.id, event);
  };
  const make = (move: string) => act({ type: "MakeMove", move });
  const turn = () => act({ type: "TurnStock" });
  const undo = () => (game.transcript?.moves.length || game.inputs.length) && act({ type: "Undo", count: 1 });
  const hint = () => setHintAt(gameWith(game.id)?.changed);
  useKeys({ D: turn, U: undo, H: hint });
  const stage = useKeptFocus<HTMLElement>(".won .primary", ".handles .movable");
  if (!look) {
    return (
      <Page title={nameOf(game)} menu={<Menu game={game} />}>
        <Working work={work} doing="Opening the game" />
      </Page>
    );
  }

  const tap = ({ spot, paths }: Handle, isByKeyboard: boolean) => {
    if (isByKeyboard && paths.length > 1) setChoosing({ spot, paths });
    else if (paths[0] && spot) make(paths[0].move);
    else if (paths[0]) turn();
  };
  const again = () => {
    const transcript = game.transcript && { ...game.transcript, moves: [] };
    location.hash = addressOf(create({ kind: "play", name: game.name, daily: game.daily, transcript }));
  };
  const items = () => (
    <>
      <WarningSwitch />
      <button onClick={again}>Begin this deal again</button>
    </>
  );
  const said = coach.value;
  const isBad = said && said.verdict !== "winnable" && said.verdict !== "won";
  return (
    <main class="stage playing" ref={stage} aria-busy={!isCurrent || coach.isRunning}>
      <Bar title={nameOf(game)} rules={rulesOf(game)} menu={<Menu game={game} items={items} />}>
        <output aria-label="Score">
          {look.score}
          <small>{look.length === 1 ? "1 move" : `${look.length} moves`}</small>
        </output>
      </Bar>
      <Board
        scene={look.scene}
        path={wantsHint ? look.scene.paths.find(({ move }) => move === said?.move) : null}
        tap={tap}
        drop={({ move }) => make(move)}
      />
      <section class="panel" aria-label="Controls">
        <div class="over">
          {look.refusal && <Notice words={look.refusal} />}
          {work.error && <Working work={work} doing="" />}
          {(wantsHint || coach.error) && <Working work={coach} doing="Looking for a win" />}
          {isBad && (
            <Notice words={said.words}>
              {said.back > 0 && (
                <button onClick={() => act({ type: "Undo", count: said.back })}>
                  {said.back > 1 ? `Undo ${said.back}` : "Undo it"}
                </button>
              )}
            </Notice>
          )}
          <p class="tip" role="status">
            {wantsHint && said && !isBad
              ? said.words
              : !look.won && !look.scene.paths.length && !isBad
                ? "No move is left."
                : ""}
          </p>
          {look.finish.length > 0 && !isFinishing && (
            <button class="primary" onClick={() => setFinishing(true)}>
              Finish the game
            </button>
          )}
        </div>
        <div class="tools">
          <button onClick={undo} aria-keyshortcuts="U">
            <Icon name="undo" /> Undo
          </button>
          <button onClick={hint} aria-keyshortcuts="H">
            <Icon name="hint" /> Hint
          </button>
          <a class="button" href="#play">
            <Icon name="plus" /> New
          </a>
        </div>
      </section>
      {look.won && (
        <section class="won" aria-live="polite">
          <p aria-hidden="true">
            {[..."♠♥♣♦"].map((sign) => (
              <span key={sign}>{sign}</span>
            ))}
          </p>
          <h2>You won!</h2>
          <p>In {look.length} moves.</p>
          <div class="actions">
            <a class="button" href={reviewOf(game)}>
              Review
            </a>
            <a class="button primary" href="#play">
              New game
            </a>
          </div>
        </section>
      )}
      {choosing && (
        <Sheet title="Where to?" close={() => setChoosing(undefined)}>
          {choosing.paths.map(({ move, words }) => (
            <button key={move} onClick={() => make(move)}>
              {words}
            </button>
          ))}
        </Sheet>
      )}
    </main>
  );
}
