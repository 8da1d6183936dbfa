// What can be done with any game: review it, share it, save it, delete it.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { linkTo, reviewOf } from "../state/addresses.ts";
import { useAnswer } from "../state/asking.ts";
import { remove, type Game } from "../state/games.ts";
import { fileNameOf } from "../state/names.ts";
import { Icon, Sheet, Switch, Working } from "./basics.tsx";
import { download } from "./files.tsx";

interface Props {
  game: Game;
  /** The screen's own items. */
  items?: (close: () => void) => ComponentChildren;
}

export function Menu(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="round" aria-label="Menu" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="more" />
      </button>
      {isOpen && <Items {...props} close={() => setOpen(false)} />}
    </>
  );
}

function Items({ game, items, close }: Props & { close: () => void }) {
  const [part, setPart] = useState<"share" | "delete">();
  const work = useAnswer("write", game.transcript && { saved: game });
  const hasMoves = Boolean(game.transcript?.moves.length);
  const texts = work.value;
  if (part === "share" && texts) return <Share {...{ game, hasMoves, texts, close }} />;
  if (part === "delete") {
    const deleteIt = () => {
      location.replace("#");
      remove(game.id);
    };
    return (
      <Sheet key="delete" title="Delete this game?" close={close}>
        <button onClick={close}>Keep it</button>
        <button class="danger" onClick={deleteIt}>
          Delete it for good
        </button>
      </Sheet>
    );
  }
  // The stored transcript is one that the command reads too, so a game can be saved while the engine is busy or fails.
  const save = () => {
    const { transcript, ...rest } = game;
    const app = { ...rest, earlier: undefined, picture: undefined, after: transcript?.moves.length };
    if (texts) download(`${fileNameOf(game)}.txt`, texts.file);
    else download(`${fileNameOf(game)}.json`, JSON.stringify({ ...transcript, app }));
  };
  return (
    <Sheet title="This game" close={close}>
      {items?.(close)}
      {hasMoves && !location.hash.startsWith("#review") && (
        <a class="button" href={reviewOf(game)}>
          Review my moves
        </a>
      )}
      {game.transcript && <button onClick={() => setPart("share")}>Share a link</button>}
      {part === "share" && <Working work={work} doing="Making the link" />}
      {game.transcript && (
        <button data-saves={texts ? "txt" : "json"} onClick={save}>
          Save as a file
        </button>
      )}
      <button onClick={() => setPart("delete")}>Delete</button>
    </Sheet>
  );
}

function Share(props: {
  game: Game;
  hasMoves: boolean;
  texts: { dealText: string; gameText: string };
  close: () => void;
}) {
  const [withMoves, setWithMoves] = useState(props.hasMoves);
  const [copied, setCopied] = useState("");
  const url = linkTo(withMoves ? props.texts.gameText : props.texts.dealText, props.game);
  const copy = () => navigator.clipboard.writeText(url).then(() => setCopied(url), console.warn);
  return (
    <Sheet title="Share a link" close={props.close}>
      <p>The cards are in the link itself, and go to no server.</p>
      {props.hasMoves && <Switch label="With my moves" isOn={withMoves} set={setWithMoves} />}
      <input type="url" aria-label="The link" readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      {isSecureContext && (
        <button class="primary" onClick={() => void copy()}>
          {copied === url ? "Copied" : "Copy"}
        </button>
      )}
      {"share" in navigator && <button onClick={() => void navigator.share({ url }).catch(console.warn)}>Send…</button>}
    </Sheet>
  );
}
