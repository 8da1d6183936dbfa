// The shared table, with a handle over each card by which to tap it, drag it or reach it by keyboard.
import { UNKNOWN, cardWords } from "@pages/cards.js";
import { CARD_HEIGHT, Table, depthOf, restOf, type Spot } from "@pages/table.js";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Path, Scene } from "../engine/calls.ts";
import { Icon } from "./basics.tsx";
import { dragging, type Handle } from "./dragging.ts";

interface Props {
  scene: Scene;
  /** A move to point out, and a pile. */
  path?: Path | null;
  pile?: string;
  tap: (handle: Handle, isByKeyboard: boolean) => void;
  drop: (path: Path) => void;
}

const MILLISECONDS_TO_A_CLICK = 50;

const at = (x: number, y: number, zIndex?: number) => ({ left: `${x}em`, top: `${y}em`, zIndex });

function handlesOf({ spots, paths }: Scene): Handle[] {
  const isCovered = (spot: Spot) =>
    spots.some((other) => other[3] === spot[3] && other[4] === spot[4] && other[2] > spot[2]);
  const showing = spots.filter((spot) => spot[0] !== UNKNOWN && !isCovered(spot));
  const ofCards = showing.map((spot) => ({
    spot,
    paths: paths.filter(({ from }) => from && restOf(from) === restOf(spot)),
  }));
  return [{ spot: null, paths: paths.filter(({ from }) => !from) }, ...ofCards];
}

export function Board({ scene, path, pile, tap, drop }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const table = useRef<Table>(null);
  const letGo = useRef<() => void>(null);
  const releasedAt = useRef(-Infinity);
  const pointedAt = path?.from && restOf(path.from);

  useLayoutEffect(() => {
    table.current ??= new Table(element.current as HTMLElement);
    table.current.lay(scene);
    table.current.show(scene.spots, (spot) => (restOf(spot) === pointedAt ? "moved" : ""));
    letGo.current?.();
  }, [scene, pointedAt]);

  const ringed = path && !path.from ? path.pile : pile;
  return (
    <div class="cloth">
      <div ref={element} />
      <div class="handles" role="group" aria-label="Cards to move">
        {handlesOf(scene).map((handle) => {
          const { spot, paths } = handle;
          return (
            <button
              key={spot ? restOf(spot) : "stock"}
              data-card={spot?.[0] ?? "stock"}
              data-pile={spot?.[1]}
              style={spot ? at(spot[3], spot[4], depthOf(spot)) : at(0, 0)}
              class={paths.length ? "movable" : ""}
              tabIndex={paths.length ? 0 : -1}
              aria-label={paths[0]?.words ?? (spot ? cardWords(spot[0]) : "The stock")}
              onPointerDown={(event) => {
                if (event.button || !event.isPrimary || !table.current) return;
                letGo.current = dragging(event, table.current, handle, () => tap(handle, false), drop);
              }}
              // A phone holds back the click of a tap that follows a quick drag, so clicks serve only the keyboard.
              onPointerUp={({ timeStamp }) => (releasedAt.current = timeStamp)}
              onTouchEnd={(event) => event.cancelable && event.preventDefault()}
              onClick={({ timeStamp }) => timeStamp - releasedAt.current > MILLISECONDS_TO_A_CLICK && tap(handle, true)}
            >
              {!spot && paths.length > 0 && !scene.spots.some(([, pile]) => pile === "stock") && <Icon name="undo" />}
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
