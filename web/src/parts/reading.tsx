// How the reading of pictures stands: its progress, its question, its refusal, or the games that it has found.
import type { ComponentChildren } from "preact";
import { addressOf, reviewOf } from "../state/addresses.ts";
import { readPictures, reading, stopReading } from "../state/pictures.ts";
import { Notice, Working } from "./basics.tsx";

const QUESTIONS = {
  draw: "How many cards does a draw turn?",
  stock: "How many cards are left to draw, at the end?",
};

/** While nothing is being read, it shows its children. */
export function Reading({ children }: { children?: ComponentChildren }) {
  const { ending, share, error, spare, question, games } = reading;
  const cancel = () => stopReading();
  if (question) {
    return (
      <div class="asked" role="group" aria-label={QUESTIONS[question.name]}>
        <h2 class="step">{QUESTIONS[question.name]}</h2>
        <div class="choices">
          {question.numbers.map((number) => (
            <button key={`${question.name}${number}`} onClick={() => question.answer(number)}>
              {number}
            </button>
          ))}
          <button key={question.name} onClick={() => question.answer(-1)}>
            I don't know
          </button>
        </div>
      </div>
    );
  }
  if (games) {
    return (
      <div class="found">
        <h2 class="step">The recording has {games.length} games or parts.</h2>
        {games.map((game) => (
          <a key={game.id} class="tile" href={game.transcript?.moves.length ? reviewOf(game) : addressOf(game)}>
            <span>
              <b>{game.name}</b>
              <small>
                {game.summary}. {game.remarks}
              </small>
            </span>
          </a>
        ))}
      </div>
    );
  }
  if (error) {
    return (
      <Notice words={error}>
        {spare && <button onClick={() => readPictures([spare])}>Begin a new game from it</button>}
      </Notice>
    );
  }
  if (!ending) return <>{children}</>;
  const doing = share === undefined ? "Reading the picture" : `Reading: ${Math.floor(100 * share)}%`;
  return (
    <>
      <Working work={{ isRunning: true, cancel, retry: cancel }} doing={doing} />
      {share !== undefined && <progress value={share} aria-label="How much has been read" />}
    </>
  );
}
