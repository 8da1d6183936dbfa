import { useLayoutEffect, useState } from "preact/hooks";
import { Segments, Switch, Working, sentence } from "../parts/basics.tsx";
import { Page } from "../parts/page.tsx";
import { RulesForm, ofTheGame, withPasses } from "../parts/rules.tsx";
import { goInstead } from "../state/addresses.ts";
import { useAnswer } from "../state/asking.ts";
import { choices, choose } from "../state/choices.ts";
import { allGames, create, randomNumber, type Game } from "../state/games.ts";
import { localTime } from "../state/names.ts";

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
  const rules = ofTheGame(withPasses({ ...playRules, play: "free" }));
  return { asked: { rules, grade: grade || null }, words };
}

export function CoachSwitches() {
  return (
    <>
      <Switch
        label="Warn me"
        about="When a move is a mistake."
        isOn={choices().warns}
        set={(warns) => choose({ warns })}
      />
      <Switch
        label="Peek"
        about="Hint and the warning know the hidden cards."
        isOn={choices().peeks}
        set={(peeks) => choose({ peeks })}
      />
    </>
  );
}

export function PlayStart() {
  const [seed, setSeed] = useState<number>();
  const { asked, words } = order();
  const work = useAnswer("deal", seed ? { ...asked, day: null, seed } : null, ({ transcript, summary, picture }) =>
    goInstead(create({ kind: "play", name: sentence(words).slice(0, -1), transcript, summary, picture })),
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
      <CoachSwitches />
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
  const day = localTime(now).slice(0, 10);
  const { asked } = order();
  const daily = JSON.stringify([day, Object.entries(asked.rules).sort(), asked.grade]);
  const begun = allGames().find((game) => game.daily === daily);
  const name = `Deal of ${now.toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`;
  const work = useAnswer("deal", begun ? null : { ...asked, day, seed: 0 }, ({ transcript, summary, picture }) => {
    // The form has more than one way to spell the same rules.
    const dealOf = (it: Partial<Game>) => JSON.stringify([it.transcript?.deal, it.transcript?.rules]);
    const same = allGames().find((game) => game.daily?.includes(day) && dealOf(game) === dealOf({ transcript }));
    goInstead(same ?? create({ kind: "play", name, daily, transcript, summary, picture }));
  });
  useLayoutEffect(() => begun && goInstead(begun));
  return (
    <Page title="Deal of the day">
      <Working work={work} doing="Dealing" />
    </Page>
  );
}
