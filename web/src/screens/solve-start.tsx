import { useState } from "preact/hooks";
import { Select } from "../parts/basics.tsx";
import { Page } from "../parts/page.tsx";
import { Overrides } from "../parts/rules.tsx";
import type { Rules } from "../state/games.ts";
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
  const [source, setSource] = useState<Source & { at: number }>();
  const isNumber = /^\s*[-+]?\d[\d, _]{0,98}\s*$/.test(text);

  const solve = (event: Event) => {
    event.preventDefault();
    setSource({ text, rules: isNumber && shuffle ? { ...rules, shuffle } : rules, kind: "solve", at: Date.now() });
  };
  const read = (file: File | undefined) => {
    if (!file) return;
    const reader = new FileReader();
    reader.onloadend = () => {
      const content = typeof reader.result === "string" ? reader.result.split(",")[1] : "";
      setSource({ file: content ?? "", rules, kind: "solve", at: Date.now() });
    };
    reader.readAsDataURL(file.slice(0, MOST_BYTES));
  };
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") read(event.dataTransfer.files[0]);
  };
  return (
    <Page title="Solve a deal">
      <form onSubmit={solve} onDragOver={drop} onDrop={drop}>
        <label>
          A game number, or the text of a deal or a game
          <textarea
            rows={5}
            placeholder="24"
            spellcheck={false}
            autocapitalize="off"
            autocorrect="off"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={(event) => isNumber && event.key === "Enter" && !event.shiftKey && solve(event)}
          />
        </label>
        {isNumber && (
          <Select label="The number is from" name="shuffle" options={PROGRAMS} value={shuffle} set={setShuffle} />
        )}
        <Overrides rules={rules} set={setRules} />
        {source && <Opening key={source.at} source={source} />}
        <div class="actions">
          <label class="button">
            Open a file
            <input
              type="file"
              onChange={({ currentTarget }) => {
                read(currentTarget.files?.[0]);
                currentTarget.value = ""; // so that the same file can be chosen again
              }}
            />
          </label>
          <button class="primary">Solve</button>
        </div>
      </form>
    </Page>
  );
}
