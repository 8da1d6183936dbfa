// What a player can say about a game: the classes of solitaire_solver/guide/events.py.
export type GameEvent =
  | { type: "GiveCard" | "WentUp"; card: string }
  | { type: "GiveNumber"; number: number }
  | { type: "ReenterPile"; pile: string }
  | { type: "CorrectCard"; wrong: string; right: string; has_turned_up: boolean }
  | { type: "MakeMove"; move: string }
  | { type: "Undo" | "TakeSteps"; count: number }
  | { type: "EndPile" | "Back" | "TurnStock" | "Restart" | "DealAgain" | "Rethink" };
