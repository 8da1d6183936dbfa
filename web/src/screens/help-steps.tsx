// What stands under the table of a game that is being helped.
import { colourOf } from "@pages/cards.js";
import type { Ask, Calls, HelpLook } from "../engine/calls.ts";
import { Icon, Working, sentence } from "../parts/basics.tsx";
import { useKeys } from "../parts/keyboard.ts";
import { Chip, Picker } from "../parts/picker.tsx";
import { addressOf, reviewOf } from "../state/addresses.ts";
import type { Work } from "../state/asking.ts";
import type { GameEvent } from "../state/events.ts";
import { branch, type Game } from "../state/games.ts";

interface Props {
  look: HelpLook;
  tap: (event: GameEvent) => void;
  back: () => void;
}

function Back({ back }: Pick<Props, "back">) {
  useKeys({ BACKSPACE: back });
  return (
    <button class="narrow" onClick={back}>
      <Icon name="undo" /> Back
    </button>
  );
}

function Step({ note, words }: { note?: string; words?: string }) {
  return (
    <>
      {note && <p class="note">{note}</p>}
      <h2 class="step">{words}</h2>
    </>
  );
}

function WithCards({ words }: { words: string }) {
  const marked = (part: string, index: number) =>
    index % 2 ? (
      <span key={index} class={`chip ${/[♦♥]/.test(part) ? "red" : ""}`}>
        {part}
      </span>
    ) : (
      part
    );
  return <span>{words.split(/((?:10|\w)[♣♦♥♠])/).map(marked)}</span>;
}

export function Question({ look, ask, tap, back, pickGrey }: Props & { ask: Ask; pickGrey: (card: string) => void }) {
  const hasPicker = ask.cards.length > 0;
  const pick = (card: string) => tap({ type: "GiveCard", card });
  const choices = ask.choices.map(([choice, label]) => (
    <button
      key={ask.words + label}
      class={"card" in choice ? `face ${colourOf(choice.card)}` : ask.pile === "table" ? "primary" : ""}
      onClick={() => tap(choice)}
    >
      {"card" in choice ? label : <WithCards words={label} />}
    </button>
  ));
  return (
    <>
      <div aria-live="polite">
        <Step note={look.note} words={look.steps[0] ?? ask.words} />
        {Boolean(look.turned) && (
          <p class="question">
            {look.steps.length > 0 && ask.words}
            {look.turned?.[1] && look.turned.map((card, index) => <Chip key={index} card={card} />)}
          </p>
        )}
      </div>
      {choices.length > 0 && <div class="choices">{choices}</div>}
      {hasPicker ? <Picker cards={ask.cards} pick={pick} pickGrey={pickGrey} back={back} /> : <Back back={back} />}
    </>
  );
}

/** Steps that turn up no card. The table shows the first; one Done stands for them all. */
export function Steps({ look, tap, back }: Props) {
  const take = (count: number) => tap({ type: "TakeSteps", count });
  const { length } = look.steps;
  useKeys({ ARROWRIGHT: () => take(1), ARROWLEFT: back });
  return (
    <>
      {look.note && <p class="note">{look.note}</p>}
      <ol class="steps" key={length} tabIndex={0} aria-label="The steps. Choose one to go on to it.">
        {look.steps.map((words, index) => (
          <li key={index}>
            {index ? (
              <button tabIndex={-1} onClick={() => take(index)}>
                {words}
              </button>
            ) : (
              <h2 class="step" aria-live="polite">
                {words}
              </h2>
            )}
          </li>
        ))}
      </ol>
      <div class="actions">
        <Back back={back} />
        {length > 1 && (
          <button class="narrow" aria-label="Next step" onClick={() => take(1)}>
            Next
          </button>
        )}
        <button class="primary" onClick={() => take(length)}>
          {length > 1 ? `Done, all ${length}` : "Done"}
        </button>
      </div>
    </>
  );
}

/** After a correction that the last moves do not fit. The game here has gone back already. */
export function GoBack({ look, words, tap, back }: Props & { words: string }) {
  return (
    <>
      <div aria-live="polite">
        <Step note={look.note} words={words} />
        <p>Your table should then look like this one.</p>
      </div>
      <div class="actions">
        <Back back={back} />
        <button class="primary" onClick={() => tap({ type: "TakeSteps", count: 0 })}>
          I have gone back
        </button>
      </div>
    </>
  );
}

/** While there is no step: the solver is thinking, or the game is over. */
export function End(props: Props & { game: Game; thinking: Work<ReturnType<Calls["think"]>> }) {
  const { game, look, thinking } = props;
  const ending = thinking.value?.ending;
  const again = () => (location.hash = addressOf(branch(game, { type: "DealAgain" })));
  return (
    <>
      <div aria-live="polite">
        {(look.won || ending) && <h2 class="step">{ending?.words ?? "You won!"}</h2>}
        {ending && (
          <p>
            {sentence(ending.reason)}{" "}
            {ending.mayRestart && "Restart the same deal in your app, to be led from its first move with undo."}
            {ending.verdict !== "unknown" && " If a card here is wrong, tap it."}
          </p>
        )}
      </div>
      <Working work={thinking} doing="Thinking" />
      {ending?.verdict === "unsure" && (
        <button class="primary" onClick={() => props.tap({ type: "ConfirmCards" })}>
          They are right
        </button>
      )}
      {(ending?.mayRestart ?? look.won) && (
        <button class={look.won ? "" : "primary"} onClick={again}>
          {look.won ? "Lead me through this deal again" : "I have restarted the deal"}
        </button>
      )}
      <div class="actions">
        <Back back={props.back} />
        {(look.won || ending) && Boolean(game.transcript?.moves.length) && (
          <a class="button" href={reviewOf(game)}>
            Review
          </a>
        )}
        {(look.won || ending) && (
          <a class="button" href="#help">
            New game
          </a>
        )}
        {ending?.verdict === "unknown" && <button onClick={thinking.retry}>Try again</button>}
      </div>
    </>
  );
}
