// Follows a game in another window, and keeps its next step in view.
import { useLayoutEffect } from "preact/hooks";
import { Icon, Loading, Notice, sentence } from "../parts/basics.tsx";
import { Board } from "../parts/board.tsx";
import { OnTop, canOpenOnTop, closeOnTop, openOnTop } from "../parts/on-top.tsx";
import { Bar, Page } from "../parts/page.tsx";
import { addressOf, reviewOf } from "../state/addresses.ts";
import { engine } from "../state/asking.ts";
import { gameWith } from "../state/games.ts";
import { live, share, stopSharing } from "../state/live.ts";

const TITLE = "Live help";
const STEPS_AHEAD = 2;

export const canShare = () => "getDisplayMedia" in (navigator.mediaDevices ?? {});

/** One tap asks for the game's window, and opens the small one. */
export function goLive() {
  if (live.sharing) return;
  const hasFailed = Boolean(live.error); // as it does if the small window covers the browser's list of windows
  void share();
  if (!hasFailed) void openOnTop();
  location.hash = "live";
}

function NextStep() {
  const { view, ending, isLost } = live;
  const [step, ...later] = view?.steps ?? [];
  const waiting = view ? "The table cannot be made out." : "Looking for a game of Klondike…";
  const words = isLost || !view ? waiting : view.won ? "You won!" : (step ?? ending?.words ?? "Thinking…");
  const after = later.length
    ? `Then: ${later.slice(0, STEPS_AHEAD).join(". ")}.`
    : ending?.reason && sentence(ending.reason);
  return (
    <div class="next-step" aria-live="polite">
      {view && !isLost && (
        <p class="note">{[view.isMirrored && "Column 1 is on your right.", view.note].filter(Boolean).join(" ")}</p>
      )}
      <h2 class="step">{words}</h2>
      <p>{isLost ? "Keep the whole table in view, with no menu over it." : after}</p>
    </div>
  );
}

export function Live() {
  const { sharing, view, error, id } = live;
  const game = gameWith(id ?? "");
  useLayoutEffect(() => () => stopSharing(), []);
  useLayoutEffect(() => (sharing ? closeOnTop : undefined), [sharing]);
  const review = Boolean(game?.transcript?.moves.length) && game && (
    <a class="button" href={reviewOf(game)}>
      Review
    </a>
  );
  if (!sharing) {
    return (
      <Page title={TITLE}>
        {error && <Notice words={error} />}
        <p>
          Share the window of your Klondike, and its next step stays in view as you play. The app only looks, and keeps
          no picture.
        </p>
        {canShare() ? (
          <button class="primary" onClick={goLive}>
            <Icon name="window" /> Share my game's window
          </button>
        ) : (
          <p>This browser cannot share a window. One on a computer can.</p>
        )}
        {game && (
          <div class="actions">
            <a class="button" href={addressOf(game)}>
              Go on by hand
            </a>
            {review}
          </div>
        )}
      </Page>
    );
  }
  return (
    <main class="stage live">
      <Bar title={TITLE} />
      {view && (
        <Board scene={view.scene} path={live.isLost ? null : view.path} tap={() => undefined} drop={() => undefined} />
      )}
      <section class="panel" aria-label="What to do">
        {engine.isReady ? <NextStep /> : <Loading />}
        <div class="actions">
          <button onClick={() => stopSharing()}>Stop</button>
          {canOpenOnTop() && <button onClick={() => void openOnTop()}>Keep on top</button>}
          {(view?.won || live.ending) && review}
        </div>
      </section>
      <OnTop>
        <NextStep />
      </OnTop>
    </main>
  );
}
