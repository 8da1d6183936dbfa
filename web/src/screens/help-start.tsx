import { Switch } from "../parts/basics.tsx";
import { Page } from "../parts/page.tsx";
import { RulesForm, withPasses } from "../parts/rules.tsx";
import { goInstead } from "../state/addresses.ts";
import { choices, choose } from "../state/choices.ts";
import { create } from "../state/games.ts";

export function HelpStart() {
  const { helpRules, undo } = choices();
  const rules = withPasses(helpRules);
  const begin = (isFresh: boolean) => goInstead(create({ kind: "help", undo, entry: { isFresh, rules, answers: {} } }));
  return (
    <Page title="Help with my game">
      <p>How does your Klondike play? The advice is only as right as these rules.</p>
      <RulesForm rules={helpRules} set={(helpRules) => choose({ helpRules })} />
      <Switch
        label="I can undo"
        about="Then you win every deal that can be won."
        isOn={undo}
        set={(undo) => choose({ undo })}
      />
      <div class="actions">
        <button class="primary" onClick={() => begin(true)}>
          A fresh deal
        </button>
        <button class="primary" onClick={() => begin(false)}>
          A game under way
        </button>
      </div>
    </Page>
  );
}
