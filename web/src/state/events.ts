// What a player can say about a game: the classes of solitaire_solver/guide/events.py.
import type { Rules } from "./games.ts";

export type GameEvent =
  | { type: "GiveCard" | "WentUp" | "ForgetCard"; card: string }
  | { type: "GiveNumber"; number: number }
  | { type: "ReenterPile"; pile: string }
  | { type: "CorrectCard"; wrong: string; right: string; has_turned_up: boolean; may_go_back: true }
  | { type: "CorrectCount"; pile: string; by: number }
  | { type: "ChangeRules"; rules: Rules }
  | { type: "MakeMove"; move: string }
  | { type: "Undo" | "TakeSteps"; count: number }
  | { type: "EndPile" | "Back" | "TurnStock" | "Restart" | "DealAgain" | "ConfirmCards" | "Rethink" };
