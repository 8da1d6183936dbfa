import { ignoreDoubleTaps } from "@pages/taps.js";
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Notice } from "./parts/basics.tsx";
import { Page } from "./parts/page.tsx";
import { Backup } from "./screens/backup.tsx";
import { Help } from "./screens/help.tsx";
import { HelpStart } from "./screens/help-start.tsx";
import { Home } from "./screens/home.tsx";
import { Link } from "./screens/link.tsx";
import { Live } from "./screens/live.tsx";
import { Play } from "./screens/play.tsx";
import { Daily, PlayStart } from "./screens/play-start.tsx";
import { Puzzles } from "./screens/puzzles.tsx";
import { Record, Tips } from "./screens/record.tsx";
import { RecordingStart } from "./screens/recording-start.tsx";
import { Review, Solution } from "./screens/replays.tsx";
import { SolveStart } from "./screens/solve-start.tsx";
import { linkIn } from "./state/addresses.ts";
import { engine } from "./state/asking.ts";
import { allGames, dropJournals, gameWith, isSaving } from "./state/games.ts";
import { keepOffline } from "./state/offline.ts";
import { welcomePictures } from "./state/pictures.ts";
import { dropOldScreens } from "./state/screens.ts";
import { askToPersist, ifAlone } from "./state/storage.ts";
import { listeners, tell } from "./state/telling.ts";

const STARTS = new Map(
  Object.entries({
    help: HelpStart,
    live: Live,
    recording: RecordingStart,
    solve: SolveStart,
    play: PlayStart,
    daily: Daily,
    backup: Backup,
    record: Record,
    tips: Tips,
  }),
);
const GAMES = { help: Help, play: Play, solve: Solution };

function Screen({ name, id }: { name: string; id: string }) {
  useLayoutEffect(() => {
    scrollTo(0, 0);
    document.querySelector("h1")?.focus({ preventScroll: true });
  }, []);
  const link = linkIn(location.hash);
  if (link) return <Link {...link} />;
  if (name === "puzzles") return <Puzzles id={id} />;
  if (name !== "game" && name !== "review") {
    const Start = STARTS.get(name) ?? Home;
    return <Start />;
  }
  const game = gameWith(id);
  if (!game) {
    return (
      <Page title="No such game">
        <p>This game is not on this device. To send a game to someone, use Share a link in its menu.</p>
      </Page>
    );
  }
  const Shown = name === "review" ? Review : GAMES[game.kind];
  return <Shown game={game} />;
}

function draw() {
  const [name = "", id = ""] = location.hash.slice(1).split("/");
  render(
    <>
      {!isSaving() && (
        <Notice words="This browser is full or stores nothing. Save your game as a file before you leave." />
      )}
      <Screen key={`${name}/${id}`} name={name} id={id} />
    </>,
    document.getElementById("app") as HTMLElement,
  );
}

let isDue = false;
listeners.add(() => {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
});
engine.listeners.add(tell);
for (const event of ["hashchange", "storage", "pageshow"]) addEventListener(event, tell);
ignoreDoubleTaps();
welcomePictures();
draw();
dropOldScreens();
if (allGames().length) askToPersist();
ifAlone(dropJournals).catch(console.warn);
// Only then, so that a first visit fetches the engine once. Without a service worker, all works but being offline.
engine.listeners.add(function once() {
  if (engine.isReady && engine.listeners.delete(once)) keepOffline().catch(console.warn);
});
engine.call("version", {}).catch(console.warn);
