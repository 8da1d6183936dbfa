// Steps through a game, on an exported page or in the web app. Nothing here knows the rules.
import { UNKNOWN, cardWords, colourOf } from "./cards.js";
import { Table, add, restOf } from "./table.js";

/**
 * As in pages/page.py. A line is the game, or another way to go on from some move of it.
 * @typedef {{name: string, first: number, frames: number[][], talons: string[][], words: string[], points: string[], wins: boolean}} Line
 * @typedef {{number: number, kind: string, words: string, lines: number[]}} Remark
 * @typedef {[played: number | null, turned: number | null, words: string]} Height
 * @typedef {import("./table.js").Picture & {lines: [Line, ...Line[]], remarks: Remark[], chances: Height[], blocking: string[], opensAt: number}} Replay
 */

const MILLISECONDS_A_MOVE = 800;
const PIXELS_TO_A_MARK = 12; // a finger is larger than a mark on the graph
/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "back",
  ArrowUp: "back",
  " ": "play",
  ArrowRight: "next",
  ArrowDown: "next",
  End: "last",
};

/**
 * Gives the function that ends it.
 * @param {HTMLElement} root It holds the parts in replay.html.
 * @param {Replay} replay
 * @param {string} prefix What stands in the address before the place in the game.
 */
export function mountReplay(root, replay, prefix = "#") {
  /** @param {string} id */
  const element = (id) => /** @type {HTMLInputElement} */ (root.querySelector(`#${id}`));
  const [game] = replay.lines;
  let line = game; // the one that is shown,
  let shown = 0; // after so many of its moves
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;

  // The table

  const table = new Table(element("table"));
  table.lay(replay);

  /** @param {number} move */
  function spotsAfter(move) {
    const filled = new Set();
    for (const number of line.frames.slice(0, move + 1).flat()) if (!filled.delete(number)) filled.add(number);
    return replay.spots.filter((_, number) => filled.has(number));
  }

  function showCards() {
    const resting = new Set(spotsAfter(Math.max(0, shown - 1)).map(restOf));
    table.show(spotsAfter(shown), (spot) =>
      replay.blocking.includes(spot[0]) ? "blocking" : spot[5] && !resting.has(restOf(spot)) ? "moved" : "",
    );
  }

  function showTalon() {
    const talon = element("talon");
    talon.replaceChildren();
    ["Waste, top last: ", "Stock, drawn from the left: "].forEach((label, pile) => {
      const cards = line.talons[shown]?.[pile]?.split(" ").filter(Boolean) ?? [];
      if (cards.length) talon.append(label);
      for (const written of cards) {
        const card = written === written.toUpperCase() || element("reveal").checked ? written.toUpperCase() : UNKNOWN;
        add(talon, "span", card === UNKNOWN ? "unseen" : colourOf(card), cardWords(card));
        talon.append(" ");
      }
    });
  }

  // The words

  /** @type {(to: Line, move: number) => string} */
  const addressOf = (to, move) => `${prefix}${move}${to === game ? "" : `-of-line-${replay.lines.indexOf(to)}`}`;
  /** @param {Line} to */
  const listOf = (to) => element(to === game ? "moves" : "other");
  const remarkShown = () => (line === game ? replay.remarks.find(({ number }) => number === shown) : undefined);

  /** @param {Line} of */
  function listMoves(of) {
    listOf(of).replaceChildren();
    listOf(of).setAttribute("start", String(of.first + 1));
    of.words.forEach((words, index) => {
      const item = add(listOf(of), "li");
      const link = add(item, "a", "", words);
      link.href = addressOf(of, index + 1);
      link.tabIndex = -1; // the arrow keys go through the moves
      link.onclick = (event) => {
        event.preventDefault();
        visit(of, index + 1, false); // the list stays still, or a second click would land on another move
      };
      const remark = of === game && replay.remarks.find(({ number }) => number === index + 1);
      if (!remark) return;
      item.className = add(link, "b", "", remark.kind).className = remark.kind;
      add(item, "p", remark.kind, remark.words); // for a printout
    });
  }

  function caption() {
    const [last, remark] = [line.words.length, remarkShown()];
    if (!shown && line !== game) return `Instead of move ${line.first + 1}: ${line.name}`;
    if (!shown) return replay.blocking.length ? "The deal. The marked cards block one another." : "The deal";
    const ending = shown === last && line.wins ? ". The game is won!" : "";
    const which = line === game ? "" : ` in ${line.name}`;
    return `${line.first + shown} of ${line.first + last}${which}: ${line.words[shown - 1] ?? ""}${remark ? ` (${remark.kind})` : ""}${ending}`;
  }

  /** @type {(note: HTMLElement, remark: Remark) => void} */
  function writeRemark(note, { kind, words, lines }) {
    note.className = kind;
    note.replaceChildren();
    const [text, buttons] = [Object.assign(add(note, "span"), { tabIndex: 0 }), add(note, "span", "lines")];
    add(text, "b", "", `${kind}. `);
    text.append(words);
    for (const index of lines) {
      const other = replay.lines[index] ?? game;
      const button = add(buttons, "button", "", `Step through ${other.name}`);
      button.dataset.line = String(index);
      button.onclick = () => visit(other, 0);
    }
  }

  /**
   * The keyboard follows: into a side line, and back to the button that led there.
   * @param {Line} from
   */
  function showRemark(from) {
    const remark = remarkShown();
    element("remark").hidden = !remark;
    if (remark) writeRemark(element("remark"), remark);
    if (from === line) return;
    const back = element("remark").querySelector(`[data-line="${replay.lines.indexOf(from)}"]`);
    /** @type {HTMLElement | null} */ (line === game ? back : element("return"))?.focus({ preventScroll: true });
  }

  // The graph

  /** @param {number} move */
  const across = (move) => move / Math.max(1, game.words.length);

  function drawGraph() {
    const plot = element("plot");
    element("graph").hidden = false;
    // Each move has its own strip, so one that was not judged is a gap. The move is made half way, and then its card turns up.
    const strips = replay.chances.slice(1).map(([played, turned], before) => {
      if (played === null) return "";
      const heights = [replay.chances[before]?.[1] ?? played, played, turned ?? played];
      const corners = heights.map((height, half) => `${across(before + half / 2)},${1 - height}`);
      return `M${across(before)},1 ${corners.join(" ")} ${across(before + 1)},1Z`;
    });
    plot.querySelector("path")?.setAttribute("d", strips.join(""));
    plot.onclick = ({ clientX, target }) => {
      const { left, width } = plot.getBoundingClientRect();
      const tapped = ((clientX - left) / width) * game.words.length;
      /** @param {number} move */
      const away = (move) => across(Math.abs(move - tapped)) * width;
      const [near] = replay.remarks.map(({ number }) => number).sort((one, other) => away(one) - away(other));
      const marked = /** @type {HTMLElement} */ (target).dataset.move;
      visit(game, Number(marked ?? (near && away(near) < PIXELS_TO_A_MARK ? near : Math.round(tapped))));
    };
    for (const { number, kind } of replay.remarks) {
      const mark = Object.assign(add(plot, "button", kind), { title: `Move ${number}: ${kind}`, tabIndex: -1 });
      mark.dataset.move = String(number);
      const height = replay.chances[number]?.[kind === "luck" ? 1 : 0] ?? 1;
      mark.style.left = `${100 * across(kind === "luck" ? number : number - 0.5)}%`;
      mark.style.top = `${100 - 100 * height}%`;
    }
  }

  function showChance() {
    const move = line === game ? shown : line.first;
    element("cursor").style.left = `${100 * across(move)}%`;
    element("chance").textContent =
      line === game ? (replay.chances[move]?.[2] ?? "") : "The graph is of the game as it was played";
  }

  // Moving about

  /** @type {(to: Line, move: number, scrolls?: boolean) => void} */
  function show(to, move, scrolls = true) {
    if (to !== line && to !== game) listMoves(to);
    const [last, from] = [to.words.length, line];
    [line, shown] = [to, Math.max(0, Math.min(last, move))];
    showCards();
    showTalon();
    showChance();
    element("moves").hidden = line !== game;
    element("other").hidden = element("return").hidden = line === game;
    showRemark(from);
    const list = listOf(line);
    const items = [...list.querySelectorAll("li")];
    items.forEach((item, index) => (item.ariaCurrent = index === shown - 1 ? "step" : null));
    const item = items[shown - 1];
    if (scrolls) list.scrollTop = item ? item.offsetTop - Math.max(0, list.clientHeight - item.offsetHeight) / 2 : 0;
    element("caption").textContent = caption();
    element("points").textContent = line.points[shown] ?? "";
    Object.assign(element("scrub"), { max: last, value: shown });
    for (const id of ["scrub", ...Object.keys(actions)]) element(id).hidden = !last;
    element("first").disabled = element("back").disabled = shown === 0;
    element("last").disabled = element("next").disabled = shown === last;
    if (shown === last) pause();
  }

  /**
   * A step changes the address in place; a visit adds to the history, so that Back returns from it.
   * @param {number} move
   */
  function step(move) {
    show(line, move);
    history.replaceState(null, "", addressOf(line, shown));
  }

  /** @param {number} move */
  function jump(move) {
    pause();
    step(move);
  }

  /** @type {(to: Line, move: number, scrolls?: boolean) => void} */
  function visit(to, move, scrolls = true) {
    pause();
    show(to, move, scrolls);
    if (location.hash !== addressOf(line, shown)) history.pushState(null, "", addressOf(line, shown));
  }

  function showAddress() {
    const [, move = replay.opensAt, index = 0] =
      /^(\d+)(?:-of-line-(\d+))?$/.exec(location.hash.slice(prefix.length)) ?? [];
    pause();
    show(replay.lines[Number(index)] ?? game, Number(move));
  }

  function pause() {
    clearInterval(timer);
    timer = undefined;
    element("play").textContent = "Play";
  }

  function playOrPause() {
    if (timer) return pause();
    element("play").textContent = "Pause";
    timer = setInterval(() => step(shown + 1), MILLISECONDS_A_MOVE);
    step(shown === line.words.length ? 0 : shown + 1);
  }

  /** @param {KeyboardEvent} event */
  function pressKey(event) {
    const [target, action] = [/** @type {Element} */ (event.target), actions[KEYS[event.key] ?? ""]];
    const isForAControl = target.closest("dialog") ?? (event.key === " " && target.matches("button, [type=checkbox]"));
    if (!action || isForAControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => jump(0),
    back: () => jump(shown - 1),
    play: playOrPause,
    next: () => jump(shown + 1),
    last: () => jump(Infinity),
  };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
  element("return").onclick = () => visit(game, line.first + 1);
  element("scrub").oninput = () => jump(Number(element("scrub").value));
  element("reveal").onchange = () => {
    element("table").classList.toggle("reveal", element("reveal").checked);
    showTalon();
  };
  // Space presses a control that the keyboard has reached. After a click it should play, so a click leaves no focus.
  root.onpointerup = () => setTimeout(() => /** @type {HTMLElement | null} */ (root.querySelector(":focus"))?.blur());
  const ending = new AbortController();
  addEventListener("keydown", pressKey, ending);
  addEventListener("hashchange", showAddress, ending);

  listMoves(game);
  if (replay.chances.length) drawGraph();
  showAddress();
  return () => {
    clearInterval(timer);
    ending.abort();
  };
}
