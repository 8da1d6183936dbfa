import { useState } from "preact/hooks";
import { Select } from "../parts/basics.tsx";
import { FileButton, base64Of } from "../parts/files.tsx";
import { Page } from "../parts/page.tsx";
import { DrawChoice, Overrides, ofTheGame } from "../parts/rules.tsx";
import { linkIn } from "../state/addresses.ts";
import { isBackup } from "../state/backup.ts";
import type { Rules } from "../state/games.ts";
import { isPicture, readPictures } from "../state/pictures.ts";
import { Restoring } from "./backup.tsx";
import { Opening, type Source } from "./link.tsx";

const PROGRAMS: [string, string][] = [
  ["", "PySolFC"],
  ["pysolfc-ms", "PySolFC, after #ms"],
  ["kpat", "KPat"],
  ["greenfelt", "Green Felt"],
  ["microsoft", "Microsoft"],
  ["solvitaire", "Solvitaire"],
  ["klondike-solver", "Klondike-Solver"],
];
// Enough for the library to see that a file is past its limit of a million characters, in any encoding.
const MOST_BYTES = 4_000_100;

export function SolveStart() {
  const [text, setText] = useState("");
  const [shuffle, setShuffle] = useState("");
  const [rules, setRules] = useState<Rules>({});
  // What was last handed in. It is read under the rules that show now, also if they have been changed since.
  const [given, setGiven] = useState<Omit<Source, "kind"> & { shuffle: string; at: number; backup?: File }>();
  const isPlainNumber = /^\s*[-+]?\d[\d, _]{0,98}\s*$/.test(text);
  const isNumber = isPlainNumber || /^\s*(#? ?ms|# ?)\d[\d, _]{0,98}\s*$/i.test(text);
  const shown = given?.text && isPlainNumber && shuffle ? { ...ofTheGame(rules), shuffle } : ofTheGame(rules);

  const solve = (event: Event) => {
    event.preventDefault();
    const hash = /^\s*https?:\/\/[^\s#]*(#\S+)\s*$/.exec(text)?.[1];
    if (hash && linkIn(hash)) location.hash = hash;
    else setGiven({ text, rules, shuffle, at: Date.now() });
  };
  const read = async (file: File) => {
    if (isPicture(file)) return readPictures([file]);
    const content = (await isBackup(file)) ? { backup: file } : { file: await base64Of(file.slice(0, MOST_BYTES)) };
    setGiven({ ...content, rules, shuffle, at: Date.now() });
  };
  const type = (typed: string) => {
    setText(typed);
    setGiven(undefined);
  };
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) void read(file);
  };
  return (
    <Page title="Solve a deal">
      <form onSubmit={solve} onDragOver={drop} onDrop={drop}>
        <label>
          A game number, a link, or the text of a deal or a game
          <textarea
            rows={5}
            placeholder="24"
            spellcheck={false}
            autocapitalize="off"
            autocorrect="off"
            value={text}
            onInput={(event) => type(event.currentTarget.value)}
            onKeyDown={(event) => isNumber && event.key === "Enter" && !event.shiftKey && solve(event)}
          />
        </label>
        {isPlainNumber && (
          <Select label="The number is from" name="shuffle" options={PROGRAMS} value={shuffle} set={setShuffle} />
        )}
        {isNumber && <DrawChoice rules={rules} set={setRules} />}
        <Overrides rules={rules} set={setRules} />
        {given?.backup ? (
          <Restoring key={given.at} file={given.backup} />
        ) : (
          given && (
            <Opening
              key={given.at}
              source={{ ...given, rules: shown, kind: "solve" }}
              isChanged={rules !== given.rules || shuffle !== given.shuffle}
            />
          )
        )}
        <div class="actions">
          <FileButton take={(file) => void read(file)}>Open a file</FileButton>
          <button class="primary">Solve</button>
        </div>
      </form>
    </Page>
  );
}
