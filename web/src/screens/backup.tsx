import { useEffect, useState } from "preact/hooks";
import { Notice } from "../parts/basics.tsx";
import { FileButton, download } from "../parts/files.tsx";
import { Page } from "../parts/page.tsx";
import { backup, restore } from "../state/backup.ts";
import { allGames } from "../state/games.ts";

const NO_BACKUP = "This is not a whole file from Save all games. For a single game, use Solve a deal.";

const games = (count: number) => (count === 1 ? "1 game was" : `${count} games were`);

export function Restoring({ file }: { file: File }) {
  const [words, setWords] = useState("");
  useEffect(() => {
    void restore(file).then((counts) => {
      if (!counts) return setWords(NO_BACKUP);
      const known = counts.known ? ` ${games(counts.known)} here already.` : "";
      const unread = counts.unread ? ` ${games(counts.unread)} damaged, or of a later version.` : "";
      setWords(`${games(counts.added)} added to your games.${known}${unread}`);
    });
  }, [file]);
  return words ? <Notice words={words} /> : null;
}

export function Backup() {
  const [file, setFile] = useState<File>();
  return (
    <Page title="All your games">
      <p>
        Your games are stored only in this browser, which may delete them. Save them all in one file to keep them, or to
        open them somewhere else. Opening it adds to the games that are there.
      </p>
      <p>
        <b>On an iPhone or iPad,</b> Safari deletes them after a week of use without a visit here. The app on the home
        screen keeps its games, but starts with none: save them in Safari, and open the file in that app.
      </p>
      {file && <Restoring file={file} />}
      <div class="actions">
        <FileButton take={setFile}>Open saved games</FileButton>
        {allGames().length > 0 && (
          <button class="primary" onClick={() => download("solitaire-games.json", backup())}>
            Save all games
          </button>
        )}
      </div>
    </Page>
  );
}
