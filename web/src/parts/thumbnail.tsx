import { UNKNOWN, cardWords, colourOf } from "@pages/cards.js";
import { CARD_HEIGHT } from "@pages/table.js";
import type { Game } from "../state/games.ts";

const SIDE = 7.8; // in card widths

/** A game's table, small enough for a list. */
export function Thumbnail({ picture }: Pick<Game, "picture">) {
  const cards = Array.isArray(picture) ? picture.filter(Array.isArray) : []; // a file of games may have been edited
  return (
    <svg class="thumbnail" viewBox={`-0.2 -0.2 ${SIDE + 0.3} ${SIDE - 0.8}`} aria-hidden="true">
      {cards.map(([card, x, y]) => (
        <g key={`${x} ${y}`} transform={`translate(${Number(x)} ${Number(y)})`} class={colourOf(String(card))}>
          <rect class={card === UNKNOWN ? "down" : ""} width="1" height={CARD_HEIGHT} rx="0.12" />
          <text x="0.5" y="0.9">
            {card !== UNKNOWN && cardWords(String(card).charAt(0))}
          </text>
        </g>
      ))}
    </svg>
  );
}
