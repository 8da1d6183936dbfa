import { colourOf, face } from "@pages/cards.js";
import { useState } from "preact/hooks";
import { Icon, Loading, Notice } from "../parts/basics.tsx";
import { addressOf } from "../state/addresses.ts";
import { engine } from "../state/asking.ts";
import { allGames, type Game } from "../state/games.ts";
import { offline } from "../state/offline.ts";

const JOBS = [
  ["help", "Help with my game", "Tap in your cards, and be led to the win"],
  ["play", "Play", "Only deals that can be won"],
  ["daily", "Deal of the day", "A new one every day"],
  ["solve", "Solve a deal", "From a game number, text or a file"],
] as const;
const NAMES = { help: "My game", play: "A game", solve: "A deal" };
const FEW = 5;

export const nameOf = (game: Game) => game.name ?? NAMES[game.kind];

export function Home() {
  const [showsAll, setShowsAll] = useState(false);
  const games = allGames();
  return (
    <main class="page home">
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
            <Icon name={name} />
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
          {games.slice(0, showsAll ? undefined : FEW).map((game) => (
            <a key={game.id} class="tile" href={addressOf(game)}>
              <Icon name={game.daily ? "daily" : game.kind} />
              <span>
                <b>{nameOf(game)}</b>
                <small>{game.summary}</small>
              </span>
              <time>{new Date(game.changed).toLocaleDateString(undefined, { day: "numeric", month: "short" })}</time>
            </a>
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
