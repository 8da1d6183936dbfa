// The faces of the cards, and their names.

/** @type {Record<string, string>} */
const SUIT_SHAPES = {
  C: "M0-10a4.7 4.7 0 0 1 3.4 7.9A4.7 4.7 0 1 1 1 3.4Q1.3 8 4 10H-4Q-1.3 8-1 3.4A4.7 4.7 0 1 1-3.4-2.1 4.7 4.7 0 0 1 0-10Z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5-9.5-10.5-1.5-11 0-4.5 1.5-11 9.5-10.5 9.5-4.5 9.5 1 3 5 0 10Z",
  S: "M0-10C3-5 9-2 9 2.5 9 7.5 3 8 1 4Q1.3 8 4 10H-4Q-1.3 8-1 4C-3 8-9 7.5-9 2.5-9-2-3-5 0-10Z",
};
// Rows of pips from 0 to 1: those in both outer columns, then those in the middle one.
/** @type {Record<string, [number[], number[]]>} */
// prettier-ignore
const PIPS = {
  2: [[], [0, 1]], 3: [[], [0, 0.5, 1]], 4: [[0, 1], []], 5: [[0, 1], [0.5]], 6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]], 8: [[0, 0.5, 1], [0.25, 0.75]], 9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [[0, 1 / 3, 2 / 3, 1], [1 / 6, 5 / 6]],
};
/** @type {Record<string, string>} */
const CROWNS = {
  J: "M36 72l14-14 14 14z",
  Q: "M33 72l-3-14 11 7 9-13 9 13 11-7-3 14z",
  K: "M31 72V54l9 9 10-13 10 13 9-9v18z",
};

/** @type {Record<string, string>} */
const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const UNKNOWN = "??";

/** @param {string} card */
export const colourOf = (card) => ("DH".includes(card.charAt(1)) ? "red" : "");

/** @param {string} card Or its rank alone. */
export const cardWords = (card) =>
  card === UNKNOWN ? "?" : card.charAt(0).replace("T", "10") + (SIGNS[card.charAt(1)] ?? "");

/**
 * It has two middles, of which table.css shows the plain one on a small card, and a pip for when only its edge shows.
 * @param {string} card
 */
export function face(card) {
  const rank = card.charAt(0);
  const [shape, rows, crown] = [SUIT_SHAPES[card.charAt(1)], PIPS[rank], CROWNS[rank]];
  if (!shape) return "";
  /** @type {(x: number, y: number, scale: number, isTurned?: boolean) => string} */
  const pip = (x, y, scale, isTurned) =>
    `<path d="${shape}" transform="translate(${x} ${y}) scale(${scale}) rotate(${isTurned ? 180 : 0})"/>`;
  /** @type {(x: number, rows: number[]) => string} */
  const pips = (x, rows) => rows.map((row) => pip(x, 54 + 70 * row, 0.98, row > 0.5)).join("");

  let middle = pip(50, 89, 3.3);
  if (rows) {
    middle = `<g class="plain">${middle}</g><g class="pips">${pips(27, rows[0])}${pips(73, rows[0])}${pips(50, rows[1])}</g>`;
  } else if (crown) {
    middle = `<rect x="10" y="43" width="80" height="88" rx="6" fill="#f8ecc6"/>
      <path d="${crown}" fill="#cf9a12" transform="translate(-10 -12) scale(1.2)"/>${pip(50, 103, 2.2)}`;
  }
  const index = rank === "T" ? 'x="3" textLength="44" lengthAdjust="spacingAndGlyphs"' : 'x="7"';
  return `<svg viewBox="0 0 100 140"><text ${index} y="33">${cardWords(rank)}</text>${pip(79, 19, 1.45)}<g class="middle">${middle}</g><g class="edge">${pip(25, 58, 1.7)}</g></svg>`;
}
