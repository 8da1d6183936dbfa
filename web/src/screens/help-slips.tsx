// The sheets in which a player says what a card or a count really is.
import { UNKNOWN, cardWords, colourOf } from "@pages/cards.js";
import { placeWords, type Place } from "@pages/table.js";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { HelpLook, Path } from "../engine/calls.ts";
import { Sheet, sentence } from "../parts/basics.tsx";
import { spotsIn } from "../parts/board.tsx";
import type { Handle } from "../parts/dragging.ts";
import { Chip, PACK, Picker, RANKS } from "../parts/picker.tsx";
import type { GameEvent } from "../state/events.ts";

export interface Props {
  look: HelpLook;
  /** Tells of something that has happened in the game. */
  say: (event: GameEvent) => void;
  /** Corrects what was told before. */
  mend: (event: GameEvent) => void;
  open: (sheet: (props: Props) => ComponentChildren) => void;
  close: () => void;
}

const SUITS: Record<string, string> = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const upTo = (most: number) => Array.from({ length: most + 1 }, (_, number) => number);

function Moves({ paths, say }: { paths: Path[] } & Pick<Props, "say">) {
  return paths.map(({ move, words }) => (
    <button key={move} onClick={() => say({ type: "MakeMove", move })}>
      I played: {words}
    </button>
  ));
}

function Reenter({ look, mend, pile }: Props & { pile: string }) {
  const [, name] = look.piles.find(([other]) => other === pile) ?? [];
  return name && look.hasCounts ? (
    <button onClick={() => mend({ type: "ReenterPile", pile })}>Enter {name.toLowerCase()} again</button>
  ) : null;
}

function Counts(props: Pick<Props, "mend"> & { pile: string; now: number; labels: string[] }) {
  return (
    <div class="choices numbers">
      {props.labels.map((label, number) => (
        <button
          key={label}
          disabled={number === props.now}
          onClick={() => props.mend({ type: "CorrectCount", pile: props.pile, by: number - props.now })}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** With `hasTurnedUp`, the real card of that name has just shown elsewhere. */
export function WrongCard(props: Props & { card: string; hasTurnedUp?: boolean; children?: ComponentChildren }) {
  const { look, card: wrong, hasTurnedUp = false, close } = props;
  const fix = hasTurnedUp ? props.say : props.mend;
  const isOutOfSight = hasTurnedUp && look.outOfSight.includes(wrong);
  return (
    <Sheet title={`What is the ${cardWords(wrong)} in ${look.seen[wrong]} really?`} close={close}>
      <Picker
        cards={PACK.filter((card) => card !== wrong)}
        pick={(right) => fix({ type: "CorrectCard", wrong, right, has_turned_up: hasTurnedUp, may_go_back: true })}
        back={close}
        isInDialog
      />
      {isOutOfSight && <button onClick={() => fix({ type: "ForgetCard", card: wrong })}>I cannot see it now</button>}
      {props.children}
    </Sheet>
  );
}

export function GivenBefore(props: Props & { card: string }) {
  const { look, card, open, close } = props;
  const pile = look.seen[card] ?? "";
  const place = look.scene.places.find(([, , , , sign]) => SUITS[sign] === card[1]);
  const isOfTheFirstTable = pile === "the foundations" && look.hasCounts && place;
  return (
    <Sheet title={`The ${cardWords(card)} is already in ${pile}`} close={close}>
      <button class="primary" onClick={close}>
        I mis-tapped just now
      </button>
      <button onClick={() => open((it) => <WrongCard {...it} card={card} hasTurnedUp />)}>
        The card in {pile} is wrong
      </button>
      {isOfTheFirstTable && (
        <button onClick={() => open((it) => <Foundation {...it} place={place} paths={[]} />)}>
          That foundation has fewer cards
        </button>
      )}
    </Sheet>
  );
}

export function WhichCard({ look, open, close }: Props) {
  return (
    <Sheet title="Which card was given wrongly?" close={close}>
      <Picker
        cards={Object.keys(look.seen)}
        pick={(card) => open((it) => <WrongCard {...it} card={card} />)}
        back={close}
        isInDialog
      />
    </Sheet>
  );
}

export function WentUp({ say, close }: Props) {
  return (
    <Sheet title="Which card went up by itself?" close={close}>
      <p>The steps before it went up count as taken.</p>
      <Picker cards={PACK} pick={(card) => say({ type: "WentUp", card })} back={close} isInDialog />
    </Sheet>
  );
}

/** Cards that the table does not show. Each that is known can be tapped to correct it. */
function Cards({ label, cards, open }: Props & { label: string; cards: string[] }) {
  const correct = (card: string) => open((it) => <WrongCard {...it} card={card} />);
  return (
    <p class="talon">
      {label}:{" "}
      {cards.map((card, index) =>
        card === UNKNOWN ? (
          <Chip key={index} card={card} />
        ) : (
          <button key={card} class={`chip ${colourOf(card)}`} onClick={() => correct(card)}>
            {cardWords(card)}
          </button>
        ),
      )}
    </p>
  );
}

function Column(props: Props & { place: Place }) {
  const { look, place, close } = props;
  const [pile, spots] = [place[0], spotsIn(look.scene, place)];
  const isHidden = (card: string) => look.seen[card] === placeWords(place) && !spots.some((spot) => spot[0] === card);
  const hidden = Object.keys(look.seen).filter(isHidden);
  const question = spots.length ? "How many cards lie face down in it?" : "How many cards are in it?";
  return (
    <Sheet title={sentence(placeWords(place)).slice(0, -1)} close={close}>
      <p>{look.hasCounts ? question : "Its number of cards is as dealt. To correct a card, tap that card."}</p>
      {look.hasCounts && (
        <Counts
          {...{ pile, mend: props.mend }}
          now={spots.filter((spot) => !spot[5]).length}
          labels={upTo(Number(pile[1]) - 1).map(String)}
        />
      )}
      {hidden.length > 0 && <Cards {...props} label="Face down, as they were given" cards={hidden} />}
      <Reenter {...props} pile={pile} />
    </Sheet>
  );
}

function Foundation(props: Props & { place: Place; paths: Path[] }) {
  const { look, place, open, close } = props;
  const [sign, now] = [place[4], spotsIn(look.scene, place).length];
  const top = now > 0 && `${RANKS[now - 1]}${SUITS[sign]}`;
  return (
    <Sheet title={`The ${sign} foundation`} close={close}>
      {look.talon && <button onClick={() => open((it) => <WentUp {...it} />)}>A card went up by itself</button>}
      {top && (
        <button onClick={() => open((it) => <WrongCard {...it} card={top} />)}>
          The {cardWords(top)} is another card
        </button>
      )}
      <Moves {...props} />
      {look.hasCounts && (
        <>
          <p>If it was entered wrongly, which card is on top now?</p>
          <Counts pile={`f${SUITS[sign]}`} now={now} labels={["None", ...RANKS.map(cardWords)]} mend={props.mend} />
        </>
      )}
    </Sheet>
  );
}

function Talon(props: Props & { paths: Path[] }) {
  const { look, close } = props;
  const [isCounting, setCounting] = useState(false);
  const { waste = [], stock = [] } = look.talon ?? {};
  if (isCounting) {
    return (
      <Sheet key="count" title="How many cards are left to draw?" close={close}>
        <Counts
          pile="stock"
          now={stock.length}
          labels={upTo(waste.length + stock.length).map(String)}
          mend={props.mend}
        />
      </Sheet>
    );
  }
  return (
    <Sheet title="The stock and the waste" close={close}>
      <Moves {...props} />
      {look.talon && <p>Tap a card that is wrong.</p>}
      {waste.length > 0 && <Cards {...props} label="Waste, top card last" cards={waste} />}
      {stock.length > 0 && <Cards {...props} label="Left to draw, in order" cards={stock} />}
      {look.talon && look.piles.some(([pile]) => pile === "stock") && (
        <button onClick={() => setCounting(true)}>Another number is left to draw</button>
      )}
      <Reenter {...props} pile="w" />
    </Sheet>
  );
}

/** For whatever has been tapped on the table. */
export function Tapped({ handle: { spot, place, paths }, ...props }: Props & { handle: Handle }) {
  if (place[0] === "f") return <Foundation {...props} place={place} paths={paths} />;
  if (!spot) return place[0].startsWith("t") ? <Column {...props} place={place} /> : <Talon {...props} paths={paths} />;
  return (
    <WrongCard {...props} card={spot[0]}>
      <Moves {...props} paths={paths} />
      <Reenter {...props} pile={place[0]} />
    </WrongCard>
  );
}
