import { Icon, Switch } from "../parts/basics.tsx";
import { FileButton } from "../parts/files.tsx";
import { Page } from "../parts/page.tsx";
import { Reading } from "../parts/reading.tsx";
import { RulesForm, withPasses } from "../parts/rules.tsx";
import { goInstead } from "../state/addresses.ts";
import { choices, choose } from "../state/choices.ts";
import { create } from "../state/games.ts";
import { readClipboard, readPictures } from "../state/pictures.ts";
import { prepareToRead } from "../vision/reader.ts";
import { canShare, goLive } from "./live.tsx";

function FromPictures() {
  return (
    <section class="from-a-picture">
      <div onClick={prepareToRead}>
        <FileButton isPrimary takesMany accept="image/*,video/*" take={(...files) => readPictures(files)}>
          <Icon name="picture" /> Use a screenshot
        </FileButton>
        {"read" in (navigator.clipboard ?? {}) && <button onClick={() => void readClipboard()}>Paste</button>}
      </div>
      <Reading>
        <small>Of your game in any app. Several, or a clip, can show the stock too. They stay on this device.</small>
        {canShare() && (
          <button onClick={goLive}>
            <Icon name="window" /> Live help: share my game's window
          </button>
        )}
      </Reading>
    </section>
  );
}

export function HelpStart() {
  const { helpRules, undo } = choices();
  const rules = withPasses(helpRules);
  const begin = (isFresh: boolean) => goInstead(create({ kind: "help", undo, entry: { isFresh, rules, answers: {} } }));
  return (
    <Page title="Help with my game">
      <FromPictures />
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
