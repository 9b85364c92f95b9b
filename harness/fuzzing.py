"""Hypothesis strategies that spoil sound input, and a way to run a parser on them."""

from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridsight.core.errors import BadInput

REPEATABLE = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
_AWKWARD = [10**30, 1e308, "²", "\ud800", "flame", [0, 0], [[0, 0]], [[9, -1]], [""]]
_AWKWARD += [[{"x": 0, "y": 0, "kind": "multiplier"}]]
_SCALARS = st.none() | st.booleans() | st.integers(-2, 20) | st.floats(-2, 20) | st.text(max_size=3)
JSON_VALUES = st.sampled_from(_AWKWARD) | st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=3,
)


@st.composite
def edited(draw, samples, pieces):
    """Draws one of the sound `samples`, with a few spans replaced by `pieces` or other bytes."""
    data = bytearray(draw(st.sampled_from(samples)))
    insertions = st.lists(st.sampled_from(pieces) | st.binary(max_size=1), max_size=3)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.sampled_from(range(len(data) + 1)))
        data[start : start + draw(st.integers(0, 4))] = b"".join(draw(insertions))
    return bytes(data)


@st.composite
def spoiled(draw, sound, more_keys):
    """Draws the JSON object `sound`, with one value at any depth replaced or added."""

    def spoil(value):
        if isinstance(value, dict) and (value is sound or draw(st.booleans())):
            key = draw(st.sampled_from([*value, *more_keys]))
            return value | {key: spoil(value.get(key))}
        if isinstance(value, list) and value and draw(st.booleans()):
            return [spoil(value[0]), *value[1:]]
        return draw(JSON_VALUES)

    return spoil(sound)


def for_examples(strategy, count, check):
    """Calls `check` on that many examples. Hypothesis shrinks any that fails."""
    settings(REPEATABLE, max_examples=count)(given(strategy)(lambda example: check(example)))()


def rarer_outcome(parse, strategy, count):
    """Fails on any error but `BadInput`. Gives the lesser of the numbers taken and refused."""
    outcomes = Counter()

    def check(example):
        try:
            parse(example)
            outcomes["taken"] += 1
        except BadInput:
            outcomes["refused"] += 1

    for_examples(strategy, count, check)
    return min(outcomes["taken"], outcomes["refused"])
