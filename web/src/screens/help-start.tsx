import { Icon, Switch, Working } from "../parts/basics.tsx";
import { FileButton } from "../parts/files.tsx";
import { Page } from "../parts/page.tsx";
import { RulesForm, withPasses } from "../parts/rules.tsx";
import { goInstead } from "../state/addresses.ts";
import { choices, choose } from "../state/choices.ts";
import { create } from "../state/games.ts";
import { readClipboard, readPicture, reading, stopReading } from "../state/pictures.ts";
import { prepareToScan } from "../vision/scanning.ts";

function FromAPicture() {
  const cancel = () => stopReading();
  const work = { isRunning: Boolean(reading.ending), error: reading.error, isRefused: true, cancel, retry: cancel };
  return (
    <section class="from-a-picture">
      <div onClick={prepareToScan}>
        <FileButton isPrimary accept="image/*" take={(file) => void readPicture(file)}>
          <Icon name="picture" /> Use a screenshot
        </FileButton>
        {"read" in (navigator.clipboard ?? {}) && <button onClick={() => void readClipboard()}>Paste</button>}
      </div>
      {work.isRunning || work.error ? (
        <Working work={work} doing="Reading the picture" />
      ) : (
        <small>Of your game as it stands, in any app. It stays on this device.</small>
      )}
    </section>
  );
}

export function HelpStart() {
  const { helpRules, undo } = choices();
  const rules = withPasses(helpRules);
  const begin = (isFresh: boolean) => goInstead(create({ kind: "help", undo, entry: { isFresh, rules, answers: {} } }));
  return (
    <Page title="Help with my game">
      <FromAPicture />
      <p>How does your Klondike play? The advice is only as right as these rules.</p>
      <RulesForm rules={helpRules} set={(helpRules) => choose({ helpRules })} />
      <Switch
        label="I can undo"
        about="Then you win every deal that can be won."
        isOn={undo}
        set={(undo) => choose({ undo })}
      />
      <div class="actions by-hand">
        <small>With no screenshot, tap in the cards of</small>
        <button onClick={() => begin(true)}>A fresh deal</button>
        <button onClick={() => begin(false)}>A game under way</button>
      </div>
    </Page>
  );
}
