// A card in two taps or two keys: its rank, and then its suit.
import { cardWords, colourOf } from "@pages/cards.js";
import { useState } from "preact/hooks";
import { Icon } from "./basics.tsx";
import { useKeys } from "./keyboard.ts";

export const RANKS = [..."A23456789TJQK"];
const SUITS = Object.entries({ S: "spades", H: "hearts", C: "clubs", D: "diamonds" });
export const PACK = RANKS.flatMap((rank) => SUITS.map(([suit]) => rank + suit));

interface Props {
  /** The others are grey. */
  cards: string[];
  pick: (card: string) => void;
  pickGrey?: (card: string) => void;
  back?: () => void;
  isInDialog?: boolean;
}

export function Picker({ cards, pick, pickGrey, back, isInDialog }: Props) {
  const [rank, setRank] = useState("");
  // A quick typist's next key comes before the picker is drawn again.
  const [typed] = useState({ rank });
  const chooseRank = (chosen: string) => setRank((typed.rank = chosen));
  const chooseSuit = (suit: string) => {
    const card = typed.rank && typed.rank + suit;
    chooseRank("");
    if (card) (cards.includes(card) ? pick : pickGrey)?.(card);
  };
  const goBack = () => (typed.rank ? chooseRank("") : back?.());
  useKeys(
    {
      ...Object.fromEntries(RANKS.map((one) => [one, () => chooseRank(one)])),
      ...Object.fromEntries(SUITS.map(([suit]) => [suit, () => chooseSuit(suit)])),
      ...{ 1: () => chooseRank("A"), 0: () => chooseRank("T"), BACKSPACE: goBack },
    },
    isInDialog,
  );
  return (
    <div class="picker" role="group" aria-label="Pick a rank, and then a suit">
      {RANKS.map((one) => (
        <button
          key={one}
          data-key={one}
          class={cards.some((card) => card[0] === one) ? "" : "grey"}
          aria-pressed={one === rank}
          onClick={() => chooseRank(one)}
        >
          {cardWords(one)}
        </button>
      ))}
      <button class="erase" aria-label="Back" onClick={goBack}>
        <Icon name="undo" />
      </button>
      {SUITS.map(([suit, name]) => {
        const isGrey = !cards.includes(rank + suit);
        return (
          <button
            key={suit}
            data-key={suit}
            class={`suit ${colourOf(`A${suit}`)} ${isGrey ? "grey" : ""}`}
            aria-label={rank ? `${cardWords(rank)} of ${name}${isGrey ? ", which cannot be it" : ""}` : name}
            aria-disabled={!rank}
            onClick={() => chooseSuit(suit)}
          >
            {cardWords((rank || " ") + suit)}
          </button>
        );
      })}
    </div>
  );
}

export function Chip({ card }: { card: string }) {
  return <span class={`chip ${card === "??" ? "unseen" : colourOf(card)}`}>{cardWords(card)}</span>;
}
