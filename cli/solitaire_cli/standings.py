"""Describes a player's results, for `strategy` and `stats`."""

from typing import Any

_FAULTS = {
    "raised": "by raising",
    "illegal": "by an illegal move",
    "circles": "by going round in circles",
    "timeout": "by running out of time",
}


def share(value: float, interval: tuple[float, float], sign: str = "") -> str:
    return f"{value:{sign}.2%} ({interval[0]:{sign}.2%} to {interval[1]:{sign}.2%})"


def remarks_on(row: dict[str, Any]) -> dict[str, str]:
    """The remarks that apply to a player's row, keyed by their subject."""
    remarks = {}
    if row["winnable"]:
        maybe = f"; {row['maybe_winnable']:,} more may be" if row["maybe_winnable"] else ""
        won = share(row["winnable_share"], row["winnable_interval"])
        remarks["winnable"] = f"won {won} of the {row['winnable']:,} that can be won{maybe}"
    if row.get("tip_gain") is not None:
        remarks["tip"] = f"the tip adds {share(row['tip_gain'], row['tip_gain_interval'], '+')}"
    elif row["gain"] is not None:
        remarks["gain"] = f"{share(row['gain'], row['gain_interval'], '+')} against {row['gain_over']}"
    lost = [f"{count:,} {_FAULTS[kind]}" for kind, count in row["faults_by_kind"].items() if count]
    if lost := lost + ([f"{row['abandoned']:,} by killing a process"] if row["abandoned"] else []):
        remarks["faults"] = f"lost {', '.join(lost)}"
    return remarks
