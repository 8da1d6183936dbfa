// A game of Klondike or Moojub.
import { restOf, type Spot } from "@pages/table.js";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ahead } from "../parts/ahead.ts";
import { Icon, Loading, Notice, Sheet, Working } from "../parts/basics.tsx";
import { Board, spotsIn } from "../parts/board.tsx";
import type { Handle } from "../parts/dragging.ts";
import { HowToPlay } from "../parts/how-to-play.tsx";
import { useKeptFocus, useKeys } from "../parts/keyboard.ts";
import { Menu } from "../parts/menu.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { SECONDS, engine, useAnswer, useLook } from "../state/asking.ts";
import { choices, choose } from "../state/choices.ts";
import type { GameEvent } from "../state/events.ts";
import { gameWith, noteOutcome, send, type Game } from "../state/games.ts";
import { nameOf } from "../state/names.ts";
import { Stuck, Won, dealAgain } from "./play-ending.tsx";
import { CoachSwitches } from "./play-start.tsx";

const SECONDS_TO_LOOK = 2; // after each move, for a dead end
const SECONDS_TO_WARN = 6;
const MILLISECONDS_TO_FINISH_A_MOVE = 90;

export function Play({ game }: { game: Game }) {
  const { look, isCurrent, work } = useLook("play", game);
  const isMoojub = game.transcript?.game === "moojub";
  const [showsRules, setShowsRules] = useState(isMoojub && !choices().knowsMoojub);
  const [hintAt, setHintAt] = useState<number>();
  const [refused, setRefused] = useState<{ words: string; at: number }>();
  const [choosing, setChoosing] = useState<Handle>();
  const [isFinishing, setFinishing] = useState(false);
  const [stuck, setStuck] = useState("");
  const length = game.transcript?.moves.length ?? 0;
  const moves = length === 1 ? "1 move" : `${length} moves`;

  const wantsHint = hintAt === game.changed;
  const isOpen = isCurrent && !look?.won && !isFinishing;
  const asked = {
    saved: game,
    seconds: wantsHint ? SECONDS : SECONDS_TO_WARN,
    peeks: choices().peeks,
    hints: wantsHint,
  };
  const deadEnd = useAnswer("stuck", isOpen ? { saved: game, seconds: SECONDS_TO_LOOK } : null, ({ words }) => {
    setStuck(words);
    noteOutcome(game, words && `Lost after ${moves}`);
  });
  const coach = useAnswer("coach", isOpen && (wantsHint || choices().warns) ? asked : null);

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
    if (event.type === "Undo") setStuck("");
    send(game.id, event);
  };
  const make = (move: string) => act({ type: "MakeMove", move });
  const turn = () => act({ type: "TurnStock" });
  const refuse = (words = "") => setRefused({ words, at: game.changed });
  const undo = () =>
    length || game.inputs.length ? act({ type: "Undo", count: 1 }) : refuse("There is no move to take back.");
  const hint = () => {
    setRefused(undefined);
    setHintAt(gameWith(game.id)?.changed);
  };
  useKeys({ D: turn, U: undo, H: hint });
  const stage = useKeptFocus<HTMLElement>(".won .primary", ".handles .movable");
  const pending = JSON.stringify(game.inputs);
  const scene = useMemo(() => look && ahead(look.scene, JSON.parse(pending) as GameEvent[]), [look, pending]);
  if (!look || !scene) {
    return (
      <Page title={nameOf(game)} menu={<Menu game={game} />}>
        <Working work={work} doing="Opening the game" />
      </Page>
    );
  }

  const explain = ({ spot, place }: Handle) =>
    refuse(look.refusals[spot?.[0] ?? place[0]] ?? look.refusals[place[0]] ?? look.refusals[""]);
  const tap = (handle: Handle, isByKeyboard: boolean) => {
    const { spot, place, paths } = handle;
    if (isByKeyboard && paths.length > 1) return setChoosing(handle);
    if (paths[0]) return spot ? make(paths[0].move) : turn();
    if (place[0] !== "stock" && !spotsIn(scene, place).length) return;
    if (isCurrent) explain(handle);
    return false;
  };
  const closeRules = () => {
    setShowsRules(false);
    if (isMoojub) choose({ knowsMoojub: true });
  };
  const items = () => (
    <>
      <CoachSwitches />
      <button onClick={() => dealAgain(game)}>Begin this deal again</button>
    </>
  );
  const said = coach.value;
  const hinted = wantsHint && said?.words;
  const why = refused?.at === game.changed && refused.words;
  const mayMove = (spot: Spot) => scene.paths.some(({ from }) => from && restOf(from) === restOf(spot));
  return (
    <main class="stage playing" ref={stage} aria-busy={!isCurrent || coach.isRunning || deadEnd.isRunning}>
      <Bar title={nameOf(game)} rules={rulesOf(game)} menu={<Menu game={game} items={items} />}>
        <output aria-label="Score">
          {look.score}
          <small>{moves}</small>
          {look.passes && <small>{look.passes}</small>}
        </output>
      </Bar>
      <Board
        scene={scene}
        path={wantsHint ? scene.paths.find(({ move }) => move === said?.move) : null}
        marked={isMoojub && !wantsHint ? mayMove : undefined}
        tap={tap}
        drop={({ move }) => make(move)}
        miss={explain}
        drawsFast={!isMoojub}
      />
      <section class="panel" aria-label="Controls">
        <div class="over">
          {look.refusal && <Notice words={look.refusal} />}
          {work.error && <Working work={work} doing="" />}
          {!engine.isReady && work.isRunning && <Loading />}
          {(wantsHint || coach.error) && <Working work={coach} doing="Thinking" />}
          {said?.warning && !hinted && (
            <Notice words={said.warning}>
              {said.back > 0 && (
                <button onClick={() => act({ type: "Undo", count: said.back })}>
                  {said.back > 1 ? `Undo ${said.back}` : "Undo it"}
                </button>
              )}
            </Notice>
          )}
          <p class="tip" role="status">
            {isMoojub ? hinted : why || hinted}
          </p>
          {look.finish.length > 0 && !isFinishing && (
            <button class="primary" onClick={() => setFinishing(true)}>
              Finish the game
            </button>
          )}
        </div>
        {stuck && !look.won ? (
          <Stuck game={game} words={stuck} />
        ) : (
          isMoojub && (
            <p class={`prompt ${why ? "refused" : ""}`} role="status">
              {look.won ? "" : why || look.prompt}
            </p>
          )
        )}
        <div class="tools">
          <button onClick={undo} data-repeats="undo" aria-keyshortcuts="U">
            <Icon name="undo" /> Undo
          </button>
          <button onClick={hint} aria-keyshortcuts="H">
            <Icon name="hint" /> Hint
          </button>
          <button onClick={() => setShowsRules(true)}>
            <Icon name="about" /> Rules
          </button>
          <a class="button" href="#play">
            <Icon name="plus" /> New
          </a>
        </div>
      </section>
      {look.won && <Won game={game} words={`In ${moves}.`} />}
      {showsRules && (
        <Sheet title={`How to play ${isMoojub ? "Moojub" : "Klondike"}`} close={closeRules}>
          <HowToPlay game={game} />
          <p>
            Tap a card to play it, or drag it.{" "}
            {isMoojub || choices().peeks
              ? "Hint looks at every card, also the hidden ones."
              : "Hint goes by the cards that you have seen."}
          </p>
          <button class="primary" onClick={closeRules}>
            Got it
          </button>
        </Sheet>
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
