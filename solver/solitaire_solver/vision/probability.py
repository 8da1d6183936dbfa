"""Turns a network's logits into probabilities that leave room for it to be wrong."""

import math

from .networks import Numbers


def sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def shares(logits: Numbers, spare: float) -> tuple[float, ...]:
    """A softmax, with `spare` shared equally among all the answers."""
    top = max(logits)
    weights = [math.exp(logit - top) for logit in logits]
    scale = (1 - spare) / sum(weights)
    return tuple([weight * scale + spare / len(weights) for weight in weights])
