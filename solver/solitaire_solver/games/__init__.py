"""The games themselves: cards, rules, referees and searches, and `Deal`, `Game`, `solve` and `verify` on top."""
