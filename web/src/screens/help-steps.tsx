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

const MILLISECONDS_OF_A_DOUBLE_TAP = 250;
let lastTap = -Infinity;

/** The second half of a double tap would answer a question that has not been read. */
const once = (action: () => void) => (event: MouseEvent) => {
  if (event.detail && event.timeStamp - lastTap < MILLISECONDS_OF_A_DOUBLE_TAP) return;
  lastTap = event.detail ? event.timeStamp : lastTap;
  action();
};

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

export function Question({ look, ask, tap, back, pickGrey }: Props & { ask: Ask; pickGrey: (card: string) => void }) {
  const hasPicker = ask.cards.length > 0;
  const pick = (card: string) => tap({ type: "GiveCard", card });
  const choices = ask.choices.map(([choice, label]) => (
    <button
      key={ask.words + label}
      class={"card" in choice ? `face ${colourOf(choice.card)}` : ""}
      onClick={once(() => tap(choice))}
    >
      {label}
    </button>
  ));
  return (
    <>
      <div aria-live="polite">
        <Step note={look.note} words={look.steps[0] ?? ask.words} />
        {look.steps.length > 0 && (
          <p class="question">
            {ask.words}
            {look.turned?.[1] && look.turned.map((card, index) => <Chip key={index} card={card} />)}
          </p>
        )}
      </div>
      {choices.length > 0 && <div class="choices">{choices}</div>}
      {hasPicker ? <Picker cards={ask.cards} pick={pick} pickGrey={pickGrey} back={back} /> : <Back back={back} />}
    </>
  );
}

export function Steps({ look, tap, back }: Props) {
  const take = (count: number) => tap({ type: "TakeSteps", count });
  useKeys({ ARROWRIGHT: () => take(1), ARROWLEFT: back });
  return (
    <>
      <div aria-live="polite">
        <Step note={look.note} words={look.steps[0]} />
      </div>
      <ol class="later" tabIndex={0} aria-label="The steps after that. Choose one to go on to it.">
        {look.steps.slice(1).map((words, index) => (
          <li key={look.steps.length - index}>
            <button tabIndex={-1} onClick={once(() => take(index + 1))}>
              {words}
            </button>
          </li>
        ))}
      </ol>
      <div class="actions">
        <Back back={back} />
        <button class="primary" onClick={once(() => take(1))}>
          Done <Icon name="next" />
        </button>
      </div>
    </>
  );
}

/** While there is no step: the solver is thinking, or the game is over. */
export function End(
  props: Omit<Props, "tap"> & { game: Game; thinking: Work<ReturnType<Calls["think"]>>; correct: () => void },
) {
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
          </p>
        )}
      </div>
      <Working work={thinking} doing="Thinking" />
      {ending?.mayRestart && (
        <button class="primary" onClick={again}>
          I have restarted the deal
        </button>
      )}
      <div class="actions">
        <Back back={props.back} />
        {ending && <button onClick={props.correct}>Correct a card</button>}
        {(look.won || ending) && Boolean(game.transcript?.moves.length) && (
          <a class="button" href={reviewOf(game)}>
            Review
          </a>
        )}
        {ending?.verdict === "unknown" && <button onClick={thinking.retry}>Try again</button>}
      </div>
    </>
  );
}
