"""Seeds and settings are taken as NumPy, a data frame or our own JSON gives them."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

from solitaire_solver import InputError, Limits, MoojubRules, Rules, format_transcript, numbered_deal, solve


@pytest.mark.parametrize("seed", [np.int64(1), np.uint8(1), np.array(1), np.float64(1), 1.0, "1", np.str_("1")])
def test_a_seed(seed):
    deal = numbered_deal(seed)
    assert (deal, type(deal.seed)) == (numbered_deal(1), int)


def test_the_longest_seed_of_our_own_json():
    deal = numbered_deal(10**67, shuffle="microsoft")
    row = json.loads(format_transcript(solve(deal), "json"))
    assert numbered_deal(row["seed"], shuffle=row["shuffle"], rules=Rules(**row["rules"])) == deal


@pytest.mark.parametrize("seed", [True, np.True_, 1.5, 2.0**53, np.nan, None, pd.NA, "", "1.0", "one", "²", [1]])
def test_what_is_no_seed_is_not_called_out_of_range(seed):
    with pytest.raises(InputError, match="must be a whole number"):
        numbered_deal(seed)


@pytest.mark.parametrize("seed", [-1, np.int64(-1), str(10**20)])
def test_a_seed_out_of_range(seed):
    with pytest.raises(InputError, match="seeds run from 0"):
        numbered_deal(seed)


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        (Rules(np.int64(1), np.int32(3), np.False_, np.str_("any")), Rules(1, 3, False, "any")),
        (Rules(np.float64(1), np.float64(3)), Rules(1, 3)),
        *((Rules(passes=no_limit), Rules()) for no_limit in (np.inf, np.nan, np.float32("inf"), "unlimited")),
        (Rules(scoring="none"), Rules()),
        (Rules(np.int8(1), scoring=np.str_("vegas")), Rules(1, 1, scoring="vegas")),
        (MoojubRules(decks=np.int64(2)), MoojubRules(decks=2)),
        (Limits(jobs=np.int64(2)), Limits(jobs=2)),
    ],
)
def test_settings_become_plain_values(given, plain):
    assert (given, repr(given)) == (plain, repr(plain))
    assert b"numpy" not in pickle.dumps(given)


@pytest.mark.parametrize(
    "settings",
    [{"draw": it} for it in (True, np.True_, 1.5, np.inf, np.nan, np.int64(0), np.array([1, 3]))]
    + [{"worry_back": it} for it in (1, np.int64(0), "false", np.nan)]
    + [{"passes": -np.inf}, {"passes": pd.NA}, {"spaces": np.nan}],
)
def test_other_values_are_refused(settings):
    with pytest.raises(InputError, match="must be"):
        Rules(**settings)
