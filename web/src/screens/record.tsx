// How well the player has played, and the tips by which to do better.
import { useLayoutEffect } from "preact/hooks";
import type { Habit } from "../engine/calls.ts";
import { Working } from "../parts/basics.tsx";
import { Page } from "../parts/page.tsx";
import { reviewOf } from "../state/addresses.ts";
import { SECONDS, useAnswer } from "../state/asking.ts";
import type { Game } from "../state/games.ts";
import { keepSummary, ownGames, summaryOf } from "../state/record.ts";
import { tell } from "../state/telling.ts";

const MOST_HABITS = 3;

function Accuracies({ of, games }: { of: (number | null)[]; games: Game[] }) {
  return (
    <div
      class="accuracies"
      role="img"
      aria-label={`Accuracy, game by game: ${of.map((it) => it ?? "none").join(", ")}`}
    >
      {games.map(({ id }, index) => (
        <span key={id} style={{ height: `${of[index] ?? 0}%` }} />
      ))}
    </div>
  );
}

function Costly({ habit, games }: { habit: Habit; games: Game[] }) {
  const { kind, count, cost, words, tip, move, example } = habit;
  const game = games[example.game - 1];
  return (
    <section class="habit">
      <h3>{words}</h3>
      <p>
        {count === 1 ? "Once" : `${count} times`}, at a cost of {cost.toFixed(2)} wins. As with {move}, where another
        line was better: {example.why}.
      </p>
      {tip && (
        <p>
          <b>{kind}:</b> {tip}
        </p>
      )}
      <div class="actions">
        {game && (
          <a class="button" href={`${reviewOf(game)}${example.number}`}>
            See it
          </a>
        )}
        {kind !== "other" && (
          <a class="button" href={`#puzzles/${kind}`}>
            Its puzzles
          </a>
        )}
      </div>
    </section>
  );
}

export function Record() {
  const own = ownGames();
  const next = own.find((game) => summaryOf(game) === undefined);
  const reviewing = useAnswer("sumUp", next ? { saved: next, seconds: SECONDS } : null);
  useLayoutEffect(() => {
    if (!next || !(reviewing.value || reviewing.isRefused)) return;
    keepSummary(next, reviewing.value ?? null);
    tell();
  });
  const games = own.filter(summaryOf);
  const summaries = games.flatMap((game) => summaryOf(game)?.summary ?? []);
  const work = useAnswer("record", !next && games.length ? { summaries } : null);
  const found = work.value;
  return (
    <Page title="Your record">
      {next ? (
        <Working work={reviewing} doing={`Reviewing game ${own.indexOf(next) + 1} of ${own.length}`} />
      ) : (
        <Working work={work} doing="Adding up" />
      )}
      {!next && !games.length && <p>Play some Klondike here, or have a recording reviewed, and it shows how you do.</p>}
      {found && (
        <>
          {found.words.map((words) => (
            <p key={words}>{words}</p>
          ))}
          {games.length > 1 && <Accuracies of={found.accuracies} games={games} />}
          {found.habits.length > 0 && <h2>What costs you most</h2>}
          {found.habits.slice(0, MOST_HABITS).map((habit) => (
            <Costly key={habit.kind} habit={habit} games={games} />
          ))}
        </>
      )}
      <div class="actions">
        <a class="button" href="#tips">
          The tips
        </a>
      </div>
    </Page>
  );
}

export function Tips() {
  const work = useAnswer("tips", {});
  return (
    <Page title="Tips">
      <p>For Klondike with unlimited passes. Follow the first that applies.</p>
      <Working work={work} doing="Opening the tips" />
      <ol class="tips">
        {work.value?.tips.map(([name, words]) => (
          <li key={name}>
            <b>{name}:</b> {words}
          </li>
        ))}
      </ol>
    </Page>
  );
}
