import { cardWords } from "@pages/cards.js";
import { useState } from "preact/hooks";
import type { HelpLook } from "../engine/calls.ts";
import { Sheet, Working } from "../parts/basics.tsx";
import { Chip, PACK, Picker } from "../parts/picker.tsx";
import { SECONDS, useAnswer } from "../state/asking.ts";
import type { GameEvent } from "../state/events.ts";
import type { Game } from "../state/games.ts";

/** The card that was given wrongly, if that is known, and whether it has just turned up again. */
export interface Slip {
  wrong?: string;
  isAgain?: boolean;
}

export function Correction({
  slip,
  look,
  fix,
  close,
}: {
  slip: Slip;
  look: HelpLook;
  fix: (event: GameEvent) => void;
  close: () => void;
}) {
  const [wrong, setWrong] = useState(slip.wrong);
  if (!wrong) {
    return (
      <Sheet title="Which card was given wrongly?" close={close}>
        {Boolean(look.talon?.length) && (
          <p class="talon">
            Waste and stock, in order:{" "}
            {look.talon?.map((card, index) => (
              <Chip key={index} card={card} />
            ))}
          </p>
        )}
        <Picker cards={look.seen} pick={setWrong} isInDialog />
      </Sheet>
    );
  }
  const name = cardWords(wrong);
  return (
    <Sheet title={slip.isAgain ? `You have given the ${name} before` : `What is the ${name} really?`} close={close}>
      <p>
        {slip.isAgain
          ? "If that was a slip, what was the earlier card really?"
          : "If you have given that card too, the two change places."}
      </p>
      <Picker
        cards={PACK.filter((card) => card !== wrong)}
        pick={(right) => fix({ type: "CorrectCard", wrong, right, has_turned_up: Boolean(slip.isAgain) })}
        back={close}
        isInDialog
      />
    </Sheet>
  );
}

export function FirstTable({
  look,
  choose,
  close,
}: {
  look: HelpLook;
  choose: (pile: string) => void;
  close: () => void;
}) {
  return (
    <Sheet title="Which part was wrong?" close={close}>
      <p>Give it again as it lay at the start. Your moves since then are replayed.</p>
      <div class="choices">
        {look.piles.map(([pile, name]) => (
          <button key={pile} onClick={() => choose(pile)}>
            {name}
          </button>
        ))}
      </div>
    </Sheet>
  );
}

export function WentUp({ say, close }: { say: (event: GameEvent) => void; close: () => void }) {
  return (
    <Sheet title="Which card went up by itself?" close={close}>
      <p>The steps before it went up count as taken.</p>
      <Picker cards={PACK} pick={(card) => say({ type: "WentUp", card })} back={close} isInDialog />
    </Sheet>
  );
}

export function Chances({ game, close }: { game: Game; close: () => void }) {
  const work = useAnswer("chances", { saved: game, seconds: SECONDS });
  return (
    <Sheet title="The chance of each move" close={close}>
      <Working work={work} doing="Weighing the moves" />
      {work.value && (
        <>
          <p>
            {work.value.rows.length
              ? "As the solver would fare after it, with the cards that it has been given and no undo."
              : "No move is left."}
            {work.value.limit && ` These are rough, as ${work.value.limit}.`}
          </p>
          <ul class="chances">
            {work.value.rows.map(({ words, worth }) => (
              <li key={words}>
                {words} <b>{worth}</b>
              </li>
            ))}
          </ul>
        </>
      )}
    </Sheet>
  );
}
