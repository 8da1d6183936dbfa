import { addressOf, reviewOf } from "../state/addresses.ts";
import { create, type Game } from "../state/games.ts";

/** As a new game, so that this one stays in the list. */
export function dealAgain({ name, daily, transcript }: Game) {
  location.hash = addressOf(
    create({ kind: "play", name, daily, transcript: transcript && { ...transcript, moves: [] } }),
  );
}

/** What every ending offers. */
function WhatNext({ game }: { game: Game }) {
  return (
    <div class="actions">
      {Boolean(game.transcript?.moves.length) && (
        <a class="button" href={reviewOf(game)}>
          Review
        </a>
      )}
      <button onClick={() => dealAgain(game)}>Same deal</button>
      <a class="button primary" href="#play">
        New game
      </a>
    </div>
  );
}

export function Won({ game, words }: { game: Game; words: string }) {
  return (
    <section class="won" aria-live="polite">
      <p aria-hidden="true">
        {[..."♠♥♣♦"].map((sign) => (
          <span key={sign}>{sign}</span>
        ))}
      </p>
      <h2>You won!</h2>
      <p>{words}</p>
      <WhatNext game={game} />
    </section>
  );
}

export function Stuck({ game, words }: { game: Game; words: string }) {
  return (
    <div class="stuck">
      <p role="status">
        <b>No move can help.</b> {words}
      </p>
      <WhatNext game={game} />
    </div>
  );
}
