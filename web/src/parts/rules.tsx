// The rules as a form. What is left blank is left to the library, and so to a file or a game number.
import { rulesIn, type Game, type Rules } from "../state/games.ts";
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
  setting("passes", "Passes through the stock", "", ["unlimited", "No limit"], ...upTo(20)),
  setting("worry_back", "Cards may come back down", "yes", ["yes", "Yes"], ["no", "No"]),
  setting("spaces", "An empty column takes", "kings", ["kings", "A king"], ["any", "Any card"]),
];

/** Each rule that is not the usual one, in a few words. Rules may be spelled as in the form, or be as in JSON. */
function unusual({ draw = 3, passes, worry_back, spaces, scoring, decks }: Rules) {
  const hasLimit = Number(passes) > 0;
  const isLifted = scoring === "vegas" && passes !== undefined && !hasLimit;
  return {
    draw: Number(draw) !== 3 && `draw ${draw}`,
    passes: isLifted ? "no limit on passes" : hasLimit && `${passes} ${Number(passes) > 1 ? "passes" : "pass"}`,
    worry_back: (worry_back === false || worry_back === "no") && "no card comes back down",
    spaces: spaces === "any" && "any card in an empty column",
    scoring: scoring === "vegas" ? "Vegas scoring" : scoring === "standard" && "standard scoring",
    decks: Number(decks) === 2 && "two decks",
  };
}

const listed = (words: (string | false)[]) => words.filter(Boolean).join(" · ");

/** To stand under a game's name. */
export function rulesOf(game: Game): string {
  const ofUndo = game.kind === "help" && (game.undo ? "with undo" : "no undo");
  return listed([...Object.values(unusual(rulesIn(game))), ofUndo]);
}

/** A game's rules as the form spells them. */
export function asInTheForm(rules: Rules): Rules {
  const { draw = 3, passes, worry_back, spaces, scoring } = rules;
  const limit = passes === null && scoring === "vegas" ? "unlimited" : passes;
  const spelled = Object.entries({
    draw,
    passes: limit,
    worry_back: worry_back === false ? "no" : undefined,
    spaces,
    scoring,
  });
  return Object.fromEntries(spelled.filter(([, value]) => value).map(([name, value]) => [name, String(value)]));
}

/** Of the rules in the form, those of the game that is chosen. The other game's are kept for when it is chosen again. */
export function ofTheGame({ game, decks, play, ...ofKlondike }: Rules): Rules {
  const own = game === "moojub" ? { decks, play } : ofKlondike;
  return Object.fromEntries(Object.entries({ game, ...own }).filter(([, value]) => value !== undefined)) as Rules;
}

/** Vegas has its own number of passes only at the two common draws, so at any other one is filled in. */
export function withPasses(rules: Rules): Rules {
  const needsThem = rules.scoring === "vegas" && !rules.passes && ![1, 3].includes(Number(rules.draw ?? 3));
  return needsThem ? { ...rules, passes: "3" } : rules;
}

interface Props {
  rules: Rules;
  set: (rules: Rules) => void;
}

function choice({ rules, set }: Props, { usual, ...rest }: Setting, blank?: string): Choice {
  const change = (value: string) => {
    const others = Object.entries(rules).filter(([name]) => name !== rest.name);
    set(Object.fromEntries(value ? [...others, [rest.name, value]] : others));
  };
  const options: Choice["options"] = blank ? [["", blank], ...rest.options] : rest.options;
  return { ...rest, options, value: String(rules[rest.name] ?? (blank ? "" : usual)), set: change };
}

/** For a new game. */
export function RulesForm({ hasGames, isDrawSeen, rules, set }: Props & { hasGames?: boolean; isDrawSeen?: boolean }) {
  const props = { rules: withPasses(rules), set };
  const isMoojub = props.rules.game === "moojub";
  const common = [
    ...(hasGames ? [GAME] : []),
    ...(isMoojub ? [DECKS] : isDrawSeen ? [SCORING] : [COMMON_DRAWS, SCORING]),
  ];
  const usualPasses = props.rules.scoring === "vegas" ? "As in Vegas" : "As usual";
  const { draw, passes, worry_back, spaces } = unusual(props.rules);
  const folded = listed([Number(props.rules.draw) !== 1 && draw, passes, worry_back, spaces]);
  return (
    <>
      {common.map((one) => (
        <Segments key={one.name} {...choice(props, one)} />
      ))}
      {!isMoojub && (
        <details>
          <summary>More rules{folded && `: ${folded}`}</summary>
          {RARER.map((one) => (
            <Select key={one.name} {...choice(props, one, one.usual ? undefined : usualPasses)} />
          ))}
        </details>
      )}
    </>
  );
}

/** For a game number, which most programs deal at either draw. */
export function DrawChoice(props: Props) {
  return props.rules.game === "moojub" ? null : <Segments {...choice(props, COMMON_DRAWS, "Not sure")} />;
}

/** For a deal that may have its own. */
export function Overrides(props: Props) {
  const settings = [GAME, ...(props.rules.game === "moojub" ? [DECKS, PLAY] : [...RARER, SCORING])];
  const chosen = settings.flatMap(({ name, label, options }) =>
    options.filter(([value]) => value === props.rules[name]).map(([, words]) => `${label}: ${words}`.toLowerCase()),
  );
  return (
    <details>
      <summary>{chosen.length ? `Rules (${listed(chosen)})` : "Rules: as the deal says"}</summary>
      {settings.map((one) => (
        <Select key={one.name} {...choice(props, one, "As the deal says")} />
      ))}
    </details>
  );
}
