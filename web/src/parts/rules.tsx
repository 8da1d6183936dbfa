// The rules as a form. What is left blank is left to the library, and so to a file or a game number.
import type { Rules } from "../state/games.ts";
import { Segments, Select, type Choice } from "./basics.tsx";

type Setting = Pick<Choice, "label" | "name" | "options"> & { usual: string };

const upTo = (most: number) =>
  Array.from({ length: most }, (_, index): [string, string] => [`${index + 1}`, `${index + 1}`]);
const setting = (name: string, label: string, usual: string, ...options: Choice["options"]) => ({
  name,
  label,
  usual,
  options,
});

const GAME = setting("game", "Game", "klondike", ["klondike", "Klondike"], ["moojub", "Moojub"]);
const COMMON_DRAWS = setting("draw", "Cards turned by a draw", "3", ["1", "One"], ["3", "Three"]);
const SCORING = setting("scoring", "Scoring", "none", ["none", "None"], ["standard", "Standard"], ["vegas", "Vegas"]);
const DECKS = setting("decks", "Decks", "1", ["1", "One"], ["2", "Two"]);
const PLAY = setting("play", "Choices", "forced", ["forced", "Made by rule"], ["free", "Free"]);
const RARER = [
  setting("draw", "Cards in a draw", "3", ...upTo(24)),
  setting("passes", "Times through the stock", "", ["unlimited", "No limit"], ...upTo(20)),
  setting("worry_back", "Cards may come back down", "yes", ["yes", "Yes"], ["no", "No"]),
  setting("spaces", "An empty column takes", "kings", ["kings", "A king"], ["any", "Any card"]),
];

interface Props {
  rules: Rules;
  set: (rules: Rules) => void;
}

function choice({ rules, set }: Props, { usual, ...rest }: Setting, blank?: string): Choice {
  const change = (value: string) => {
    const others = rest.name === "game" ? [] : Object.entries(rules).filter(([name]) => name !== rest.name);
    set(Object.fromEntries(value ? [...others, [rest.name, value]] : others));
  };
  const options: Choice["options"] = blank ? [["", blank], ...rest.options] : rest.options;
  return { ...rest, options, value: String(rules[rest.name] ?? (blank ? "" : usual)), set: change };
}

/** For a new game. */
export function RulesForm({ hasGames, ...props }: Props & { hasGames?: boolean }) {
  const isMoojub = props.rules.game === "moojub";
  const common = [...(hasGames ? [GAME] : []), ...(isMoojub ? [DECKS] : [COMMON_DRAWS, SCORING])];
  const usualPasses = props.rules.scoring === "vegas" ? "As in Vegas" : "As usual";
  return (
    <>
      {common.map((one) => (
        <Segments key={one.name} {...choice(props, one)} />
      ))}
      {!isMoojub && (
        <details>
          <summary>More rules</summary>
          {RARER.map((one) => (
            <Select key={one.name} {...choice(props, one, one.usual ? undefined : usualPasses)} />
          ))}
        </details>
      )}
    </>
  );
}

/** For a deal that may have its own. */
export function Overrides(props: Props) {
  const settings = [GAME, ...(props.rules.game === "moojub" ? [DECKS, PLAY] : [...RARER, SCORING])];
  const changed = Object.keys(props.rules).length;
  return (
    <details>
      <summary>Rules: {changed ? `${changed} changed` : "as the deal says"}</summary>
      {settings.map((one) => (
        <Select key={one.name} {...choice(props, one, "As the deal says")} />
      ))}
    </details>
  );
}
