"""Every way to fill the frontier's boxes, as a graph instead of a list.

A node stands for all part-filled frontiers whose unfinished numbers still need the same; an edge
puts some mines in the next box. Paths from the first node to the last are the fillings. Merging
on needs keeps a long frontier narrow, and between components the graph narrows to one node.
"""

import numpy as np

from gridsight.core.compiled.dice import scrambled
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.frontier import (
    NUMBER,
    ROOM,
    SLOT,
    SLOTS,
    Frontier,
    box_size,
)
from gridsight.minesweeper.solver.kernels.state.board import CELLS, Board

MOST_EDGES = 1_000_000
FILLED, UNFILLABLE, TOO_WIDE = 0, 1, 2
SOURCE, TARGET, MINES = 0, 1, 2

# A node's key holds four bits for each slot: the mines that its number has so far.
_SLOTS_PER_WORD = 15
_WORDS = SLOTS // _SLOTS_PER_WORD
_FEW_NODES = 24
"""Up to here, comparing with each node is quicker than hashing."""


class Fillings(Struct):
    culprit: int
    """After UNFILLABLE, a number that cannot be met."""
    words: int
    nodes: int
    table_size: int
    first_edge: Array = array(np.int32, CELLS)
    """Where each box's edges begin, and then where the last one's end."""
    first_node: Array = array(np.int32, CELLS)
    """The nodes before each box, those after the last, and one more for the end."""
    edges: Array = array(np.int32, MOST_EDGES, 3)
    fewest: Array = array(np.int32, MOST_EDGES + 2)
    """By node: the fewest mines on a path to it."""
    most: Array = array(np.int32, MOST_EDGES + 2)
    keys: Array = array(np.int64, MOST_EDGES + 2, _WORDS)
    one_mine: Array = array(np.int64, _WORDS)
    """What a mine in this box adds to a key."""
    kept: Array = array(np.int64, _WORDS)
    table: Array = array(np.int32, 2 * MOST_EDGES)


@kernel
def find_fillings(board: Board, frontier: Frontier, fillings: Fillings, budget: int) -> int:
    """Builds the graph of fillings, with at most `budget` edges."""
    fillings.words = (frontier.slots_used + _SLOTS_PER_WORD - 1) // _SLOTS_PER_WORD
    fillings.nodes = fillings.first_node[2] = 1
    edges = 0
    for box in range(1, frontier.boxes + 1):
        first, end = fillings.first_node[box], fillings.first_node[box + 1]
        most_edges = (end - first) * (box_size(frontier, box) + 1)
        if edges + most_edges > budget:
            return TOO_WIDE
        _prepare_box(frontier, fillings, box, most_edges)
        for source in range(first, end):
            fewest, most = _mines_allowed(board, frontier, fillings, box, source)
            for mines in range(fewest, most + 1):
                fillings.edges[edges, SOURCE], fillings.edges[edges, MINES] = source, mines
                fillings.edges[edges, TARGET] = _reach(fillings, source, mines, end)
                edges += 1
        if fillings.nodes == end:
            fillings.culprit = _tightest_number(frontier, box)
            return UNFILLABLE
        fillings.first_edge[box + 1], fillings.first_node[box + 2] = edges, fillings.nodes
    return FILLED


@kernel
def _word_and_shift(slot: int) -> tuple[int, int]:
    if slot < _SLOTS_PER_WORD:
        return 0, 4 * slot
    return slot // _SLOTS_PER_WORD, 4 * (slot % _SLOTS_PER_WORD)


@kernel
def _prepare_box(frontier: Frontier, fillings: Fillings, box: int, most_edges: int) -> None:
    for word in range(_WORDS):
        fillings.one_mine[word], fillings.kept[word] = 0, -1
    for term in range(frontier.first_term[box], frontier.first_term[box + 1]):
        word, shift = _word_and_shift(frontier.terms[term, SLOT])
        fillings.one_mine[word] |= 1 << shift
        if frontier.terms[term, ROOM] == 0:
            # A finished number leaves its slot clear, which is what lets fillings merge.
            fillings.kept[word] &= ~(15 << shift)
    fillings.table_size = 2 * most_edges if most_edges > _FEW_NODES or fillings.words > 1 else 0
    for place in range(fillings.table_size):
        fillings.table[place] = 0


@kernel
def _mines_allowed(
    board: Board, frontier: Frontier, fillings: Fillings, box: int, node: int
) -> tuple[int, int]:
    fewest, most = 0, box_size(frontier, box)
    for term in range(frontier.first_term[box], frontier.first_term[box + 1]):
        word, shift = _word_and_shift(frontier.terms[term, SLOT])
        need = board.need[frontier.terms[term, NUMBER]] - (fillings.keys[node, word] >> shift & 15)
        fewest, most = max(fewest, need - frontier.terms[term, ROOM]), min(most, need)
    return fewest, most


@kernel
def _reach(fillings: Fillings, source: int, mines: int, first: int) -> int:
    """Gives the node that `mines` more lead to, among those from `first` on. It is added if new."""
    keys, newest = fillings.keys, fillings.nodes
    for word in range(_WORDS):
        key = keys[source, word] + mines * fillings.one_mine[word]
        keys[newest, word] = key & fillings.kept[word]
    node = first
    if fillings.table_size:
        node = _look_up_newest(fillings)
    else:
        while keys[node, 0] != keys[newest, 0]:
            node += 1
    fewest, most = fillings.fewest[source] + mines, fillings.most[source] + mines
    if node == newest:
        fillings.nodes += 1
    else:
        fewest, most = min(fewest, fillings.fewest[node]), max(most, fillings.most[node])
    fillings.fewest[node], fillings.most[node] = fewest, most
    return node


@kernel
def _look_up_newest(fillings: Fillings) -> int:
    keys, newest, mixed = fillings.keys, fillings.nodes, 0
    for word in range(fillings.words):
        mixed = scrambled(mixed ^ keys[newest, word])
    place = mixed % fillings.table_size
    while fillings.table[place]:
        differences = 0
        for word in range(_WORDS):
            differences |= keys[fillings.table[place], word] ^ keys[newest, word]
        if not differences:
            return int(fillings.table[place])
        place = (place + 1) % fillings.table_size
    fillings.table[place] = newest
    return newest


@kernel
def _tightest_number(frontier: Frontier, box: int) -> int:
    tightest = frontier.first_term[box]
    for term in range(frontier.first_term[box], frontier.first_term[box + 1]):
        if frontier.terms[term, ROOM] < frontier.terms[tightest, ROOM]:
            tightest = term
    return int(frontier.terms[tightest, NUMBER])
