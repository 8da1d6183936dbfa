// The shared table, with a handle over each card by which to tap it, drag it or reach it by keyboard.
import { UNKNOWN, cardWords } from "@pages/cards.js";
import { CARD_HEIGHT, Table, depthOf, placeWords, restOf, type Place, type Spot } from "@pages/table.js";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Path, Scene } from "../engine/calls.ts";
import { Icon } from "./basics.tsx";
import { dragging, type Handle } from "./dragging.ts";

interface Props {
  scene: Scene;
  /** A move to point out, a pile, and cards. */
  path?: Path | null;
  pile?: string;
  marked?: (spot: Spot) => boolean;
  /** Cards that may be other than they show. */
  unsure?: string[];
  /** Gives false if the tap is refused. */
  tap: (handle: Handle, isByKeyboard: boolean) => boolean | void;
  drop: (path: Path) => void;
  miss?: (handle: Handle) => void;
  /** Whether the stock may be tapped as fast as one likes. */
  drawsFast?: boolean;
  /** While the number of cards in the stock is not known. */
  hidesTheCount?: boolean;
}

const MILLISECONDS_TO_A_CLICK = 50;
const SHAKE = { marginLeft: ["0", "-0.08em", "0.08em", "-0.05em", "0"] };

const at = (x: number, y: number, zIndex?: number) => ({ left: `${x}em`, top: `${y}em`, zIndex });

const isIn = ([pile, x]: Place, spot: Spot) => spot[1] === pile && (pile !== "f" || Math.abs(spot[3] - x) < 0.1);
export const spotsIn = ({ spots }: Scene, place: Place) => spots.filter((spot) => isIn(place, spot));

function handlesOf(scene: Scene): Handle[] {
  const { spots, paths } = scene;
  const isCovered = (spot: Spot) =>
    spots.some((other) => other[3] === spot[3] && other[4] === spot[4] && other[2] > spot[2]);
  return scene.places.flatMap((place) => [
    { spot: null, place, paths: paths.filter(({ from, pile }) => !from && pile === place[0]) },
    ...spotsIn(scene, place)
      .filter((spot) => spot[0] !== UNKNOWN && !isCovered(spot))
      .map((spot) => ({ spot, place, paths: paths.filter(({ from }) => from && restOf(from) === restOf(spot)) })),
  ]);
}

export function Board({ scene, path, pile, marked, unsure, tap, drop, miss, drawsFast, hidesTheCount }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null);
  const letGo = useRef<() => void>(null);
  const releasedAt = useRef(-Infinity);
  const marks = [...(path?.from ? [path.from] : []), ...scene.spots.filter((spot) => marked?.(spot))]
    .map(restOf)
    .join();

  useLayoutEffect(() => {
    table.current ??= new Table(element.current as HTMLElement);
    table.current.lay(scene);
    table.current.show(scene.spots, (spot) => (marks.split(",").includes(restOf(spot)) ? "moved" : ""));
    letGo.current?.();
  }, [scene, marks]);

  const press = (handle: Handle, isByKeyboard: boolean) => {
    if (tap(handle, isByKeyboard) !== false) return;
    for (const [card, spot] of table.current?.cards ?? []) {
      if (isIn(handle.place, spot) && spot[2] >= (handle.spot?.[2] ?? 0)) card.animate(SHAKE, 250);
    }
  };
  const ringed = path && !path.from ? path.pile : pile;
  return (
    <div class="cloth">
      <div ref={element} />
      <div class="handles" role="group" aria-label="Cards to move">
        {handlesOf(scene).map((handle) => {
          const { spot, place, paths } = handle;
          const [isStock, cards] = [place[0] === "stock", spotsIn(scene, place)];
          const length = Math.max(place[2], ...cards.map((card) => card[4])) - place[2] + CARD_HEIGHT;
          return (
            <button
              key={spot ? restOf(spot) : place.join()}
              data-card={isStock ? "stock" : spot?.[0]}
              data-pile={place[0]}
              data-repeats={isStock && drawsFast ? paths[0]?.move : undefined}
              style={spot ? at(spot[3], spot[4], depthOf(spot)) : { ...at(place[1], place[2]), height: `${length}em` }}
              class={paths.length ? "movable" : ""}
              tabIndex={paths.length ? 0 : -1}
              aria-label={paths[0]?.words ?? (spot ? cardWords(spot[0]) : placeWords(place))}
              onPointerDown={(event) => {
                if (event.button || !event.isPrimary || !table.current) return;
                const ends = { tap: () => press(handle, false), drop, miss: () => miss?.(handle) };
                letGo.current = dragging(event, table.current, handle, ends);
              }}
              // A phone would take a quick drag for a fling, and the next tap anywhere for the end of that.
              onTouchStart={(event) => paths.length > 0 && event.cancelable && event.preventDefault()}
              // So clicks serve only the keyboard.
              onPointerUp={({ timeStamp }) => (releasedAt.current = timeStamp)}
              onTouchEnd={(event) => event.cancelable && event.preventDefault()}
              onClick={({ timeStamp }) =>
                timeStamp - releasedAt.current > MILLISECONDS_TO_A_CLICK && press(handle, true)
              }
            >
              {spot && unsure?.includes(spot[0]) && <b class="unsure" />}
              {isStock && cards.length > 0 && !hidesTheCount && <b class="count" data-count={cards.length} />}
              {isStock && paths.length > 0 && !cards.length && <Icon name="undo" />}
            </button>
          );
        })}
        {scene.places
          .filter(([name]) => name === ringed)
          .map(([name, x, y]) => {
            const lowest = Math.max(y, ...scene.spots.filter((spot) => spot[1] === name).map((spot) => spot[4]));
            return <i key={x} class="ring" style={at(x, lowest)} />;
          })}
        {path?.from && path.to && <Arrow key={path.move} from={path.from} to={path.to} />}
      </div>
    </div>
  );
}

function Arrow({ from, to }: { from: Spot; to: Spot }) {
  const [x0, y0, x1, y1] = [from[3] + 0.5, from[4] + 0.45, to[3] + 0.5, to[4] + CARD_HEIGHT / 2];
  const line = `M${x0} ${y0}Q${(x0 + x1) / 2} ${Math.max(y0, y1) + 0.6} ${x1} ${y1}`;
  return (
    <>
      <i class="ring target" style={at(to[3], to[4])} />
      <svg class="arrow" viewBox="0 0 1 1" aria-hidden="true">
        <marker id="head" viewBox="-1 -2 4 4" markerWidth="4" markerHeight="4" orient="auto">
          <path d="M-.6-1.6L2.4 0-.6 1.6Z" />
        </marker>
        <path d={line} class="edge" />
        <path d={line} marker-end="url(#head)" />
      </svg>
    </>
  );
}
