// One position at a time: the player makes a move, and is told how good it is.
import { UNKNOWN, cardWords, colourOf } from "@pages/cards.js";
import { useLayoutEffect, useState } from "preact/hooks";
import { Working } from "../parts/basics.tsx";
import { Board } from "../parts/board.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { SECONDS, useAnswer } from "../state/asking.ts";
import { randomNumber, type Game } from "../state/games.ts";
import { answer, ask, count, level, progress, waiting } from "../state/puzzles.ts";

const FROM = { own: "From a game of yours.", missed: "You missed this one before." };

function Known({ label, cards }: { label: string; cards: string[] }) {
  if (cards.every((card) => card === UNKNOWN)) return null;
  return (
    <p class="known">
      {label}:{" "}
      {cards.map((card, index) => (
        <span key={index} class={card === UNKNOWN ? "" : colourOf(card)}>
          {card === UNKNOWN ? "?" : cardWords(card)}{" "}
        </span>
      ))}
    </p>
  );
}

export function Puzzles({ id }: { id: string }) {
  const tip = id || null;
  const { puzzle: last, answer: move = null, done, right } = progress();
  const puzzle = !tip || last?.tip === tip ? last : undefined;
  const [seed, setSeed] = useState(randomNumber);
  const kept = puzzle ? undefined : waiting(tip);
  useLayoutEffect(() => kept && ask(kept));
  const wanted = puzzle || kept ? null : { seed: seed + 1, level: level(), tip, seconds: SECONDS };
  const finding = useAnswer("newPuzzle", wanted, ask);
  const asking = useAnswer("showPuzzle", puzzle ? { puzzle, answer: null, seconds: SECONDS } : null);
  const grading = useAnswer("showPuzzle", puzzle && move ? { puzzle, answer: move, seconds: SECONDS } : null, (it) => {
    if (it.grade !== "open") count(it.grade === "right");
  });
  const shown = grading.value ?? asking.value;
  if (!puzzle || !shown) {
    return (
      <Page title="Puzzles">
        <Working work={puzzle ? asking : finding} doing="Finding a puzzle" />
      </Page>
    );
  }
  const isOver = shown.grade === "right" || shown.grade === "wrong";
  const choose = (chosen?: string) => (chosen && !grading.isRunning ? void answer(chosen) : false);
  const next = () => {
    setSeed(randomNumber());
    ask(undefined);
  };
  return (
    <main class="stage puzzle" aria-busy={grading.isRunning}>
      <Bar title={tip ? `Puzzles: ${tip}` : "Puzzles"} rules={rulesOf(puzzle as unknown as Game)}>
        <output aria-label="Score">
          {right} of {done}
          <small>{shown.passes || `level ${puzzle.level}`}</small>
        </output>
      </Bar>
      <Board
        scene={shown.scene}
        path={shown.path}
        tap={({ paths }) => choose(paths[0]?.move)}
        drop={(it) => choose(it.move)}
      />
      <section class="panel" aria-label="Controls">
        <Known label="Waste" cards={shown.waste} />
        <Known label="Left to draw" cards={shown.stock} />
        <p class={`asked ${shown.grade ?? ""}`} role="status">
          {shown.words ||
            `${puzzle.from ? FROM[puzzle.from] : ""} What is the best move? Tap or drag a card, or tap the stock.`}
        </p>
        {grading.error && <Working work={grading} doing="" />}
        {isOver && (
          <button class="primary" onClick={next}>
            Next puzzle
          </button>
        )}
      </section>
    </main>
  );
}
