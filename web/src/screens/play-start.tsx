import { useLayoutEffect, useState } from "preact/hooks";
import { Segments, Switch, Working, sentence } from "../parts/basics.tsx";
import { Page } from "../parts/page.tsx";
import { RulesForm } from "../parts/rules.tsx";
import { goInstead } from "../state/addresses.ts";
import { useAnswer } from "../state/asking.ts";
import { choices, choose } from "../state/choices.ts";
import { allGames, create, randomNumber } from "../state/games.ts";

const GRADES: [string, string][] = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["", "Any"],
];

/** Moojub's forced play would leave a player nothing to choose. */
function order() {
  const { playRules, grade } = choices();
  const isMoojub = playRules.game === "moojub";
  const words = `${grade ? `${grade} ` : ""}${isMoojub ? "Moojub" : "Klondike"}`;
  return { asked: { rules: isMoojub ? { ...playRules, play: "free" } : playRules, grade: grade || null }, words };
}

export function WarningSwitch() {
  return (
    <Switch
      label="Warn me"
      about="At the move that throws the win away."
      isOn={choices().warns}
      set={(warns) => choose({ warns })}
    />
  );
}

export function PlayStart() {
  const [seed, setSeed] = useState<number>();
  const { asked, words } = order();
  const work = useAnswer("deal", seed ? { ...asked, day: null, seed } : null, ({ transcript, summary }) =>
    goInstead(create({ kind: "play", name: sentence(words).slice(0, -1), transcript, summary })),
  );
  const change = (changes: Parameters<typeof choose>[0]) => {
    setSeed(undefined);
    choose(changes);
  };
  return (
    <Page title="Play">
      <RulesForm hasGames rules={choices().playRules} set={(playRules) => change({ playRules })} />
      <Segments
        label="Difficulty"
        name="grade"
        options={GRADES}
        value={choices().grade}
        set={(grade) => change({ grade })}
      />
      <WarningSwitch />
      <Working work={work} doing="Finding a deal that can be won" />
      <div class="actions">
        <a class="button" href="#daily">
          Deal of the day
        </a>
        <button class="primary" onClick={() => setSeed(randomNumber() + 1)}>
          Deal
        </button>
      </div>
    </Page>
  );
}

/** Under the rules and the grade that were last chosen. One that has been begun goes on. */
export function Daily() {
  const [now] = useState(new Date());
  const day = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  const { asked } = order();
  const daily = JSON.stringify([day, Object.entries(asked.rules).sort(), asked.grade]);
  const begun = allGames().find((game) => game.daily === daily);
  const name = `Deal of ${now.toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`;
  const work = useAnswer("deal", begun ? null : { ...asked, day, seed: 0 }, ({ transcript, summary }) =>
    create({ kind: "play", name, daily, transcript, summary }),
  );
  useLayoutEffect(() => begun && goInstead(begun));
  return (
    <Page title="Deal of the day">
      <Working work={work} doing="Dealing" />
    </Page>
  );
}
