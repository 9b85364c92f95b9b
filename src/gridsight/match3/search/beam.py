"""Looks several moves ahead among the gems that are known, keeping the best few boards."""

from gridsight.core.compiled.kernels import inline_kernel, kernel
from gridsight.match3.search.cells import WORDS, Cells, count, first, from_words, shifted, word
from gridsight.match3.search.gems import Gems, locked, unknown_in
from gridsight.match3.search.moves import play_swap, swaps_allowed
from gridsight.match3.search.state import DEPTH, FINDINGS, FINDINGS_PER_MOVE, PLANES, Beam, Engine
from gridsight.match3.search.worth import DISCOUNT, gain, worth

_ENDGAME = 3
"""With no more moves than this to come, only the points that they make count."""


@kernel
def look_ahead(engine: Engine, gems: Gems, area: Cells, width: int) -> float:
    """Gives the board's worth, as the best lines of play from it correct it.

    New gems spoil some lines and offer better ones, so how far each is trusted is learned.
    """
    beam, findings, weight = engine.beam, engine.beam.findings, 1.0
    unknown, to_come, banked = count(unknown_in(gems, area)), engine.moves_left - 1, 0.0
    if not to_come:
        return banked
    ending = 0 < to_come <= _ENDGAME
    top = record = worth(engine, gems, area)
    findings[0], findings[1], findings[2], findings[3] = top, 1, unknown, unknown**2 / 8
    beam.count = 0
    _keep(beam, 0, width, gems, 0.0, top)
    for moves in range(DEPTH):
        parents, side, weight = beam.count, moves & 1, weight * DISCOUNT
        last = ending and moves + 1 == to_come
        beam.count = 0
        for parent in range(parents):
            board, gained = _board(beam, side, parent, area), beam.gained[side, parent]
            if ending:
                gained += weight * engine.values.move_cost
            _expand(engine, board, area, gained, weight, last, 1 - side, width)
        if ending and beam.count:
            banked = beam.gained[1 - side, beam.order[0]]
        if last:
            return banked
        if not (ending or beam.count or moves or unknown):
            return engine.values.dead_board
        top = beam.scores[beam.order[0]] if beam.count else top
        runner_up = beam.scores[beam.order[1]] if beam.count > 1 else top
        at = FINDINGS_PER_MOVE * (moves + 1)
        findings[at], findings[at + 1] = top - findings[0], max(top - record, 0)
        findings[at + 2], findings[at + 3] = top - runner_up, max(2 - beam.count, 0)
        record = max(record, top)
    value = 0.0
    for at in range(FINDINGS):
        value += engine.values.trust[int(unknown == 0), at] * findings[at]
    return value


@kernel
def _expand(
    engine: Engine,
    gems: Gems,
    area: Cells,
    gained: float,
    weight: float,
    last: bool,
    side: int,
    width: int,
) -> None:
    across, down = swaps_allowed(engine, gems, area & ~locked(engine, area))
    while across | down:
        if across:
            cell = first(across)
            pair, across = cell | shifted(cell, 1, 0), across ^ cell
        else:
            cell = first(down)
            pair, down = cell | shifted(cell, 0, 1), down ^ cell
        after, outcome = play_swap(engine, gems, area, pair, False)
        total = gained + weight * gain(engine, outcome)
        score = total if last else total + weight * worth(engine, after, area)
        _keep(engine.beam, side, width, after, total, score)


@inline_kernel
def _keep(beam: Beam, side: int, width: int, gems: Gems, gained: float, score: float) -> None:
    place = beam.count
    while place and beam.scores[beam.order[place - 1]] < score:
        place -= 1
    # An equal score is the same board, reached by the same swaps in another order.
    if place == width or (place and beam.scores[beam.order[place - 1]] == score):
        return
    slot = beam.count if beam.count < width else beam.order[width - 1]
    beam.count = min(beam.count + 1, width)
    for later in range(beam.count - 1, place, -1):
        beam.order[later] = beam.order[later - 1]
    beam.order[place], beam.scores[slot], beam.gained[side, slot] = slot, score, gained
    for plane in range(PLANES):
        for index in range(WORDS):
            beam.boards[side, slot, plane, index] = word(gems[plane], index)


@inline_kernel
def _plane(beam: Beam, side: int, slot: int, plane: int, like: Cells) -> Cells:
    words = beam.boards[side, slot, plane]
    return from_words(like, words[0], words[1], words[2], words[3])


@inline_kernel
def _board(beam: Beam, side: int, slot: int, like: Cells) -> Gems:
    return Gems(
        _plane(beam, side, slot, 0, like), _plane(beam, side, slot, 1, like),
        _plane(beam, side, slot, 2, like), _plane(beam, side, slot, 3, like),
        _plane(beam, side, slot, 4, like), _plane(beam, side, slot, 5, like),
        _plane(beam, side, slot, 6, like),
    )  # fmt: skip
