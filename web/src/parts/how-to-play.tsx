// The goal and the rules of a game, in a player's words.
import { rulesIn, type Game, type Rules } from "../state/games.ts";

function Moojub({ decks }: Rules) {
  return (
    <>
      <p>
        <b>The goal</b> is to put all {Number(decks) === 2 ? 104 : 52} cards on the foundations, below the four piles.
        Each suit has a row of them. Only the top card of a pile can be played, and the first of these rules that
        applies is followed.
      </p>
      <ol>
        <li>
          <b>Build.</b> A card that is next in its suit on a foundation must go there. An ace follows a king.
        </li>
        <li>
          <b>Open a row.</b> While a suit has no row, the lowest card of such a suit must open one. An ace is lowest.
        </li>
        <li>
          <b>Open the next foundation,</b> if you wish. They open in the order of their numbers, each with the lowest
          card that shows of its row’s suit.
        </li>
        <li>
          <b>Deal.</b> Tap the stock for a card on each pile. It is gone through only once.
        </li>
      </ol>
      <p>The cards that can move now are marked.</p>
    </>
  );
}

function Klondike({ draw = 3, passes, worry_back, spaces, scoring }: Rules) {
  const times = Number(passes) === 1 ? "only once" : Number(passes) > 1 ? `${passes} times` : "as often as you like";
  return (
    <>
      <p>
        <b>The goal</b> is to put every card on the four foundations, by suit, from the ace up to the king.
      </p>
      <ul>
        <li>
          In the columns, a card goes on one of the other colour that is one higher, and takes along the cards on it. A
          face-down card turns up when it is uncovered.
        </li>
        <li>An empty column takes {spaces === "any" ? "any card" : "only a king"}.</li>
        <li>
          A tap on the stock turns {Number(draw) === 1 ? "one card" : `${draw} cards`} onto the waste, whose top card
          can be played. You may pass through the stock {times}.
        </li>
        <li>A card {worry_back === false ? "may not" : "may"} come back down from a foundation.</li>
        {scoring === "vegas" && <li>A deal costs $52, and each card on the foundations pays $5.</li>}
      </ul>
    </>
  );
}

export function HowToPlay({ game }: { game: Game }) {
  const Words = game.transcript?.game === "moojub" ? Moojub : Klondike;
  return (
    <div class="how-to-play">
      <Words {...rulesIn(game)} />
    </div>
  );
}
