import { Icon } from "../parts/basics.tsx";
import { FileButton } from "../parts/files.tsx";
import { Page } from "../parts/page.tsx";
import { Reading } from "../parts/reading.tsx";
import { RulesForm } from "../parts/rules.tsx";
import { choices, choose } from "../state/choices.ts";
import { readPictures } from "../state/pictures.ts";
import { prepareToRead } from "../vision/reader.ts";

export function RecordingStart() {
  return (
    <Page title="Review a recording">
      <section class="from-a-picture">
        <div onClick={prepareToRead}>
          <FileButton isPrimary accept="video/*,.mkv" take={(...files) => readPictures(files)}>
            <Icon name="video" /> Choose a recording
          </FileButton>
        </div>
        <Reading>
          <small>Record your screen while you play Klondike, in any app. The video stays on this device.</small>
        </Reading>
      </section>
      <p>The draw is worked out. If your game has other rules than the usual ones, set them first.</p>
      <RulesForm isDrawSeen rules={choices().helpRules} set={(helpRules) => choose({ helpRules })} />
    </Page>
  );
}
