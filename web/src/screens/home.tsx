import { colourOf, face } from "@pages/cards.js";
import { useState } from "preact/hooks";
import { Icon, Loading, Notice } from "../parts/basics.tsx";
import { rulesOf } from "../parts/rules.tsx";
import { Thumbnail } from "../parts/thumbnail.tsx";
import { addressOf } from "../state/addresses.ts";
import { engine, useAnswer } from "../state/asking.ts";
import { allGames, settle, standingOf, type Game } from "../state/games.ts";
import { nameOf } from "../state/names.ts";
import { offline } from "../state/offline.ts";

const JOBS = [
  ["help", "Help with my game", "Show a screenshot, and be led to the win"],
  ["recording", "Review a recording", "Of any app: a mistake, or bad luck?"],
  ["play", "Play", "Only deals that can be won"],
  ["daily", "Deal of the day", "A new one every day"],
  ["puzzles", "Puzzles", "Find the best move"],
  ["record", "Your record", "Accuracy, habits and tips"],
  ["solve", "Solve a deal", "From a game number, text or a file"],
] as const;
const ICONS = {
  help: "help",
  recording: "video",
  play: "play",
  daily: "daily",
  puzzles: "hint",
  record: "review",
  solve: "solve",
} as const;
const KINDS = { help: "helped", play: "played", solve: "solved" };
const WHEN = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" } as const;
const FEW = 5;

function Listed({ game }: { game: Game }) {
  const time = new Date(game.changed).toLocaleString(undefined, WHEN);
  const isUnsolved = game.kind === "solve" && game.outcome?.changed !== game.changed;
  return (
    <a class="tile" href={addressOf(game)}>
      <Thumbnail picture={game.picture} />
      <span>
        <b>{nameOf(game)}</b>
        <span class="standing">{isUnsolved ? "Open it for the verdict" : standingOf(game)}</span>
        <small>
          <time>{time}</time> · {[KINDS[game.kind], rulesOf(game)].filter(Boolean).join(" · ")}
        </small>
      </span>
    </a>
  );
}

export function Home() {
  const [showsAll, setShowsAll] = useState(false);
  const games = allGames();
  const shown = games.slice(0, showsAll ? undefined : FEW);
  const bare = shown.find((game) => game.transcript && !game.picture);
  const describing = useAnswer("describe", bare ? { saved: bare } : null, ({ summary, picture }) => {
    if (bare) settle(bare, { summary, picture });
  });
  return (
    <main class="page home" aria-busy={describing.isRunning}>
      <header>
        <div class="fan" aria-hidden="true">
          {["JC", "QD", "KS", "AH"].map((card) => (
            <div key={card} class={`card ${colourOf(card)}`} dangerouslySetInnerHTML={{ __html: face(card) }} />
          ))}
        </div>
        <h1 tabIndex={-1}>Solitaire Solve</h1>
        <p>Can it be won? Know for certain, and see how.</p>
      </header>
      <nav class="jobs" aria-label="What to do">
        {JOBS.map(([name, title, about]) => (
          <a key={name} class={`tile ${name === "help" ? "primary" : ""}`} href={`#${name}`}>
            <Icon name={ICONS[name]} />
            <span>
              <b>{title}</b>
              <small>{about}</small>
            </span>
          </a>
        ))}
      </nav>
      <div id="engine" data-is-ready={engine.isReady} data-is-kept={offline.isKept}>
        {engine.isReady ? (
          <p>{offline.isKept ? "Ready, also offline." : "Ready."} Nothing you enter leaves this device.</p>
        ) : engine.failure ? (
          <Notice words={engine.failure}>
            <button onClick={() => location.reload()}>Try again</button>
          </Notice>
        ) : (
          <Loading />
        )}
        {offline.update && <button onClick={offline.update}>Update to the new version</button>}
      </div>
      {games.length > 0 && (
        <section class="games">
          <h2>Your games</h2>
          {shown.map((game) => (
            <Listed key={game.id} game={game} />
          ))}
          {games.length > FEW && !showsAll && (
            <button onClick={() => setShowsAll(true)}>Show all {games.length}</button>
          )}
        </section>
      )}
      <footer>
        <a href="#backup">{games.length ? "Save or move all games" : "Bring your games here"}</a>
        <a href="credits.txt">Credits</a>
      </footer>
    </main>
  );
}
