// The sheets of a helped game, other than those for a slip on the table.
import { useState } from "preact/hooks";
import { Sheet, Switch, Working } from "../parts/basics.tsx";
import { HowToPlay } from "../parts/how-to-play.tsx";
import { RulesForm, asInTheForm, withPasses } from "../parts/rules.tsx";
import { SECONDS, useAnswer } from "../state/asking.ts";
import { rulesIn, type Game } from "../state/games.ts";
import type { Props } from "./help-slips.tsx";

/** A correction brings new steps, which must begin where the real game stands. */
export function HowFar({ look, choose, close }: Props & { choose: (count: number) => void }) {
  return (
    <Sheet
      title={look.steps[1] ? "Which is the last step that you have made?" : "Have you made this step?"}
      close={close}
    >
      <button class="primary" onClick={() => choose(0)}>
        {look.steps[1] ? "None of them" : "Not yet"}
      </button>
      {look.steps.map((words, index) => (
        <button key={index} onClick={() => choose(index + 1)}>
          {look.steps[1] ? `${index + 1}.` : "Yes:"} {words}
        </button>
      ))}
    </Sheet>
  );
}

export function FirstTable({ look, mend, close }: Props) {
  return (
    <Sheet title="Which part was wrong?" close={close}>
      <p>Give it again as it lay at the start. Your moves since then are replayed.</p>
      <div class="choices">
        {look.piles.map(([pile, name]) => (
          <button key={pile} onClick={() => mend({ type: "ReenterPile", pile })}>
            {name}
          </button>
        ))}
      </div>
    </Sheet>
  );
}

export function ItsRules({ game, mend, close, setUndo }: Props & { game: Game; setUndo: (undo: boolean) => void }) {
  const [rules, setRules] = useState(asInTheForm(rulesIn(game)));
  const spelled = (it: object) => JSON.stringify(Object.entries(it).sort());
  return (
    <Sheet title="The rules of your game" close={close}>
      <RulesForm rules={rules} set={setRules} />
      {spelled(rules) !== spelled(asInTheForm(rulesIn(game))) && (
        <button class="primary" onClick={() => mend({ type: "ChangeRules", rules: withPasses(rules) })}>
          Use these rules
        </button>
      )}
      <Switch label="I can undo" isOn={game.undo} set={setUndo} />
      <details>
        <summary>How Klondike is played</summary>
        <HowToPlay game={game} />
      </details>
    </Sheet>
  );
}

export function Chances({ game, close }: Props & { game: Game }) {
  const work = useAnswer("chances", { saved: game, seconds: SECONDS });
  return (
    <Sheet title="The chance of each move" close={close}>
      <Working work={work} doing="Weighing the moves" />
      {work.value && (
        <>
          <p>
            {work.value.rows.length
              ? "As the solver would fare after it, with the cards that it has been given and no undo."
              : "No move is left."}
            {work.value.limit && ` These are rough, as ${work.value.limit}.`}
          </p>
          <ul class="chances">
            {work.value.rows.map(({ words, worth }) => (
              <li key={words}>
                {words} <b>{worth}</b>
              </li>
            ))}
          </ul>
        </>
      )}
    </Sheet>
  );
}
