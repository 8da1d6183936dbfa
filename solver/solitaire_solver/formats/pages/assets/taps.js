// The second half of a double tap lands on whatever the first has put there, which nobody has had time to read.

const MILLISECONDS_OF_A_DOUBLE_TAP = 400; // from the end of one tap to the start of the next
const PIXELS_OF_A_TAP = 10;
const CONTROLS = "a, button, label, summary, input, select, textarea";

/**
 * @typedef {{x: number, y: number, control: HTMLElement, repeats?: string, reachable: Set<Element>, ended: number}} Tap
 * @typedef {PointerEvent & {target: HTMLElement}} Press
 */

/** @param {Press} press */
const controlOf = ({ target }) =>
  /** @type {HTMLElement} */ (target.closest("label") ?? target.closest(CONTROLS) ?? target);

/**
 * @param {Press} press
 * @returns {Tap}
 */
function tapOf(press) {
  const controls = (document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS);
  const control = controlOf(press);
  const reachable = new Set([...controls].filter((it) => it.getClientRects().length));
  return { x: press.clientX, y: press.clientY, control, repeats: control.dataset.repeats, reachable, ended: -Infinity };
}

/** @type {(press: Press, first: Tap) => boolean} */
function isSecondHalf(press, { x, y, control, repeats, reachable, ended }) {
  if (press.timeStamp - ended > MILLISECONDS_OF_A_DOUBLE_TAP) return false;
  const target = controlOf(press);
  if (target === control) return !repeats || repeats !== target.dataset.repeats;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return !reachable.has(target) || (left <= x && x <= right && top <= y && y <= bottom);
}

/**
 * From now on a quick second tap is ignored, if it lands where the first did or on something that has just appeared.
 * A control that is meant to be tapped fast has `data-repeats`, which says what it does, and is heeded while that stays.
 */
export function ignoreDoubleTaps() {
  /** @type {Tap | undefined} */
  let last;
  let isIgnored = false;

  /** @param {Event} event */
  function hear(event) {
    const press = /** @type {Press} */ (event);
    if (press.type === "pointerdown") {
      isIgnored = last !== undefined && isSecondHalf(press, last);
      if (!isIgnored) last = tapOf(press);
    } else if (press.type === "pointerup" && last && !isIgnored) {
      const wasDragged = Math.hypot(press.clientX - last.x, press.clientY - last.y) > PIXELS_OF_A_TAP;
      last.ended = wasDragged ? -Infinity : press.timeStamp;
    }
    if (!isIgnored || (press.type === "click" && !press.detail)) return; // a key clicks with no detail
    press.stopImmediatePropagation();
    // Two presses on one text still select a word.
    if (press.type === "click" || controlOf(press) !== last?.control) press.preventDefault();
  }
  for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) addEventListener(type, hear, true);
}
