"""The compiled part of training: games that yield examples, and the first layer over a batch of them."""

import cython

if not cython.compiled:
    from ..native import *
    from ..playouts.sampling import any_of, random_below
    from .features import describe, unseen_in
    from .lookahead import Lookahead, as_share, weights_in

RIVALS = cython.declare(cython.int, 3)
CARRIED = cython.declare(cython.double, 0.5)  # the lambda of TD(lambda)


def network_shape() -> dict[str, int]:
    sizes = {"rows": ROWS, "wide": WIDE, "narrow": NARROW, "curve_steps": CURVE_STEPS, "certain": CERTAIN}
    return sizes | {"row_one": ROW_ONE, "weight_one": WEIGHT_ONE, "feature_bytes": cython.sizeof(Features)}


def play_examples(player: Lookahead, seed: Word) -> tuple[bytes, bytes, float]:
    """Plays a game in which cards turn up at random. Gives its examples' features and chances, and its last rating.

    An example is the end of the plan that was taken and that of a rival, each with the chance after the same card has
    turned up, so that their difference is free of most of the luck. Both are then corrected by the rest of the game.
    """
    state: State = player.problem.start
    best = cython.declare(Shortlist)
    player.shortlist(cython.address(state), player.breadth, 1 + RIVALS, cython.address(best))
    game = cython.declare(Examples)
    memset(cython.address(game), 0, cython.sizeof(Examples))
    size: cython.int = 0
    result: cython.double = 0 if best.size else as_share(player.final_rating(cython.address(state)))
    while best.size:
        has_rival: cython.bint = best.size > 1
        state, game.expected[size] = best.choices[0].end, as_share(best.choices[0].chance)
        rival: State = best.choices[has_rival + random_below(cython.address(seed), best.size - 1)].end
        describe(player.layout, cython.address(state), cython.address(player.rule_facts), game.features + 2 * size)
        describe(player.layout, cython.address(rival), cython.address(player.rule_facts), game.features + 2 * size + 1)
        game.sure[size][0], game.sure[size][1] = (
            player.cards_paid(cython.address(state)),
            player.cards_paid(cython.address(rival)),
        )
        card: cython.int = any_of(unseen_in(cython.address(state)), cython.address(seed))
        after_rival: cython.int = (
            player.chance_with(cython.address(rival), card, 0, 0, seed * GOLDEN) if has_rival else 0
        )
        player.turn_up(cython.address(state), card, seed * GOLDEN)
        best.size = 0
        if count(unseen_in(cython.address(state))) > 1:
            player.shortlist(cython.address(state), player.breadth, 1 + RIVALS, cython.address(best))
        result = as_share(best.choices[0].chance if best.size else player.final_rating(cython.address(state)))
        game.chances[size][0] = result
        game.chances[size][1] = as_share(after_rival) if has_rival else game.chances[size][0]
        size += 1
    for example in range(size - 1, 0, -1):
        surprise: cython.double = CARRIED * (game.chances[example][0] - game.expected[example])
        game.chances[example - 1][0] += surprise
        game.chances[example - 1][1] += surprise
    for example in range(size):
        for plan in range(2):
            if game.sure[example][plan]:
                game.chances[example][plan] = (52 * game.chances[example][plan] - game.sure[example][plan]) / (
                    52 - game.sure[example][plan]
                )
    features = cython.cast(cython.p_char, game.features)[: 2 * size * cython.sizeof(Features)]
    return features, cython.cast(cython.p_char, game.chances)[: size * cython.sizeof(game.chances[0])], result


def pool_all(network: bytes, features: bytes) -> bytearray:
    """The first layer's sums, in 16 bits, for each example's features."""
    size: cython.int = len(features) // cython.sizeof(Features)
    pooled = bytearray(size * 2 * WIDE * cython.sizeof(cython.short))
    sums: cython.p_short = cython.cast(cython.p_short, cython.cast(cython.p_char, pooled))
    for index in range(size):
        pool(weights_in(network), features_in(features) + index, sums + index * 2 * WIDE)
    return pooled


def unpool_all(network: bytes, features: bytes, pooled: bytes) -> bytearray:
    """Turns the gradients of the first layer's sums into those of its rows, all as floats."""
    slopes = bytearray(ROWS * WIDE * cython.sizeof(cython.float))
    in_sums: cython.p_float = cython.cast(cython.p_float, cython.cast(cython.p_char, pooled))
    in_rows: cython.p_float = cython.cast(cython.p_float, cython.cast(cython.p_char, slopes))
    for index in range(cython.cast(cython.int, len(features) // cython.sizeof(Features))):
        unpool(weights_in(network), features_in(features) + index, in_sums + index * 2 * WIDE, in_rows)
    return slopes


@cython.cfunc
def features_in(data: bytes) -> FeaturesPtr:
    return cython.cast(FeaturesPtr, cython.cast(cython.p_char, data))
