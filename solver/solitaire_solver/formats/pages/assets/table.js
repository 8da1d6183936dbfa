// The one table, for the exported pages and the web app. It knows no rules. Lengths are in card widths.
import { UNKNOWN, cardWords, colourOf, face } from "./cards.js";

/**
 * As in games/layout.py.
 * @typedef {[pile: string, x: number, y: number, label: string, sign: string]} Place
 * @typedef {[card: string, pile: string, layer: number, x: number, y: number, isFaceUp: boolean]} Spot
 * @typedef {{places: Place[], spots: Spot[]}} Picture
 */

export const CARD_HEIGHT = 1.4;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const TURNING = { clipPath: ["inset(-10% 50%)", "inset(-10% -10%)"] };

/** @type {<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, className?: string, text?: string) => HTMLElementTagNameMap[Tag]} */
export const add = (parent, tag, className = "", textContent = "") =>
  parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));

/**
 * Rises from one card to the next in any pile, and from one pile to another that overlaps it.
 * @param {Spot} spot
 */
export const depthOf = ([, , layer, , y]) => Math.round(100 * y) + layer + 1;

/**
 * The same for a card that only slides along its fan, or turns up where it lies.
 * @param {Spot} spot
 */
export const restOf = ([card, pile, layer]) => `${card} ${pile} ${layer}`;

/** @param {Place} place */
export const placeWords = ([pile, , , label, sign]) =>
  pile === "f" ? `foundation ${sign}` : `${{ t: "column ", f: "foundation " }[pile.charAt(0)] ?? ""}${label}`;

/**
 * The ways to tell which card a spot has been given, the surest first.
 * @type {((spot: Spot) => string | null)[]}
 */
const LIKENESSES = [
  restOf,
  ([card]) => (card === UNKNOWN ? null : card),
  ([, pile, layer]) => `${pile} ${layer}`,
  () => "",
];

export class Table {
  /** @type {Map<HTMLElement, Spot>} */
  cards = new Map();

  /** @param {HTMLElement} element Its parent should have the class `cloth`. */
  constructor(element) {
    this.element = Object.assign(element, { role: "img", className: "table" });
    this.placesElement = add(element, "div");
    /** @type {Place[]} */
    this.places = [];
  }

  /**
   * Draws the places, and makes room for all the spots.
   * @param {Picture} picture
   */
  lay({ places, spots }) {
    const corners = [...places.map(([, x, y]) => ({ x, y })), ...spots.map(([, , , x, y]) => ({ x, y }))];
    const style = this.element.parentElement?.style;
    style?.setProperty("--width", String(Math.max(...corners.map(({ x }) => x)) + 1));
    style?.setProperty("--height", String(Math.max(...corners.map(({ y }) => y)) + CARD_HEIGHT));
    if (String(places) === String(this.places)) return;
    this.places = places;
    this.placesElement.replaceChildren();
    for (const [, x, y, label, sign] of places) {
      const place = add(this.placesElement, "div", "place");
      place.style.transform = `translate(${x}em, ${y}em)`;
      place.dataset.sign = sign;
      add(place, "b", "", label);
    }
  }

  /**
   * The cards glide to these spots.
   * @param {Spot[]} spots
   * @param {(spot: Spot) => string} marksOf Gives more classes for a card.
   */
  show(spots, marksOf = () => "") {
    const before = this.cards;
    this.cards = matched(before, spots, () => add(this.element, "div"));
    for (const element of before.keys()) if (!this.cards.has(element)) element.remove();
    for (const [element, spot] of this.cards) {
      const [card, pile, , x, y, isFaceUp] = spot;
      if (element.dataset.card !== card) element.innerHTML = face((element.dataset.card = card));
      const isFanned = spots.some((other) => other[1] === pile && pile === "w" && other[3] > x);
      const side = isFaceUp && card !== UNKNOWN ? (isFanned ? "fanned" : "") : "down";
      if (element.classList.contains("down") && side !== "down" && !STILL.matches) element.animate(TURNING, 220);
      const classes = `card ${colourOf(card)} ${side} ${marksOf(spot)}`;
      if (element.className !== classes) element.className = classes;
      // In em, every card would glide when the table changes size, as it does in Firefox on loading.
      element.style.transform = `translate(${100 * x}%, ${(100 * y) / CARD_HEIGHT}%)`;
      element.style.zIndex = String(depthOf(spot));
      const inFlight = 2000 + depthOf(spot);
      if ((before.get(element)?.[1] ?? pile) !== pile) element.animate({ zIndex: [inFlight, inFlight] }, 250);
    }
    this.element.ariaLabel = described(this.places, spots);
  }
}

/** @type {(before: Map<HTMLElement, Spot>, spots: Spot[], another: () => HTMLElement) => Map<HTMLElement, Spot>} */
function matched(before, spots, another) {
  const [free, found] = [new Map(before), /** @type {Map<HTMLElement, Spot>} */ (new Map())];
  for (const likeness of LIKENESSES) {
    spots = spots.filter((spot) => {
      const wanted = likeness(spot);
      const [element] = [...free].find(([, was]) => wanted !== null && likeness(was) === wanted) ?? [];
      if (element) found.set(element, spot);
      return !(element && free.delete(element));
    });
  }
  for (const spot of spots) found.set(another(), spot);
  return found;
}

/** @type {(places: Place[], spots: Spot[]) => string} */
function described(places, spots) {
  const piles = places.map(([pile, x, , label, sign]) => {
    const here = spots.filter((spot) => spot[1] === pile && (!sign || Math.abs(spot[3] - x) < 0.1));
    const faceUp = here.filter((spot) => spot[5]).sort((one, other) => one[2] - other[2]);
    const showing = faceUp.filter((spot, index) => String(spot.slice(3)) !== String(faceUp[index + 1]?.slice(3)));
    const faceDown = here.length > faceUp.length ? [`${here.length - faceUp.length} face down`] : [];
    const cards = [...faceDown, ...showing.map(([card]) => cardWords(card))].join(", ");
    return `${placeWords([pile, x, 0, label, sign])}: ${cards || "empty"}.`;
  });
  return piles.join(" ");
}
