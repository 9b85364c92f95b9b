"""Every way to fill the frontier's boxes, as a graph instead of a list.

A node stands for all part-filled frontiers whose unfinished numbers still need the same; an edge
puts some mines in the next box. Paths from the first node to the last are the fillings. Merging
on needs keeps a long frontier narrow, and between components the graph narrows to one node.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsight.core.kernels import kernel
from gridsight.minesweeper.solver.board import NO_CELL, OPEN, Board, Ints
from gridsight.minesweeper.solver.frontier import Frontier

FILLED, UNFILLABLE, TOO_WIDE = 0, 1, 2
SOURCE, TARGET, MINES = 0, 1, 2

# A node's key holds four bits for each unfinished number: the mines that it has so far.
_SLOTS_PER_WORD, _WORDS = 15, 4
_SLOT, _NEED, _ROOM = 0, 1, 2
_NONE = -1

Keys = NDArray[np.int64]


class Fillings(NamedTuple):
    outcome: int
    culprit: int
    """With UNFILLABLE, a number that cannot be met."""
    edges: Ints
    first_edge: Ints
    """By box, and one more for the end."""
    first_node: Ints
    """The nodes before each box, those after the last, and one more for the end."""


@kernel
def find_fillings(board: Board, frontier: Frontier, edge_budget: int) -> Fillings:
    boxes = len(frontier.size)
    first_edge, first_node = np.zeros(boxes + 1, np.int32), np.zeros(boxes + 2, np.int32)
    first_node[1] = 1
    edges = np.zeros((16 * boxes, 3), np.int32)
    keys = np.zeros((1, _WORDS), np.int64)
    holder = np.full(_SLOTS_PER_WORD * _WORDS, NO_CELL, np.int32)
    room = board.room.copy()
    for box in range(boxes):
        size, member = frontier.size[box], frontier.member[box]
        terms, culprit = _enter_box(board, member, size, holder, room)
        most_edges = first_edge[box] + len(keys) * (size + 1)
        if culprit == NO_CELL or most_edges > edge_budget:
            return Fillings(TOO_WIDE, NO_CELL, edges, first_edge, first_node)
        if most_edges > len(edges):
            edges = _enlarged(edges, 2 * most_edges)
        added = edges[first_edge[box] :]
        keys, count = _extend(keys, terms, size, added, first_node[box])
        if count == 0:
            return Fillings(UNFILLABLE, culprit, edges, first_edge, first_node)
        first_edge[box + 1] = first_edge[box] + count
        first_node[box + 2] = first_node[box + 1] + len(keys)
    return Fillings(FILLED, NO_CELL, edges, first_edge, first_node)


@kernel
def _enlarged(edges: Ints, rows: int) -> Ints:
    larger = np.zeros((rows, 3), np.int32)
    for row in range(len(edges)):
        for column in range(3):
            larger[row, column] = edges[row, column]
    return larger


@kernel
def _enter_box(board: Board, member: int, size: int, holder: Ints, room: Ints) -> tuple[Ints, int]:
    """For each number of the box: its key slot, its need, and the room left after this box.

    Also gives the number with least room left, or NO_CELL if the slots have run out.
    """
    terms, count, tightest = np.zeros((8, 3), np.int32), 0, NO_CELL
    for number in board.around[member]:
        if number == NO_CELL or board.known[number] != OPEN:
            continue
        slot = _NONE
        for candidate in range(len(holder)):
            if holder[candidate] == number or (slot == _NONE and holder[candidate] == NO_CELL):
                slot = candidate
        if slot == _NONE:
            return terms, NO_CELL
        holder[slot] = number
        room[number] -= size
        terms[count, _SLOT], terms[count, _NEED] = slot, board.need[number]
        terms[count, _ROOM] = room[number]
        count += 1
        if tightest == NO_CELL or room[number] < room[tightest]:
            tightest = number
    for term in range(count):
        if terms[term, _ROOM] == 0:
            holder[terms[term, _SLOT]] = NO_CELL
    return terms[:count], tightest


@kernel
def _extend(keys: Keys, terms: Ints, size: int, edges: Ints, first_node: int) -> tuple[Keys, int]:
    """Writes the edges of one box. Gives the keys that they lead to, and how many there are."""
    most = len(keys) * (size + 1)
    reached, table = np.zeros((most, _WORDS), np.int64), np.full(2 * most + 1, _NONE, np.int32)
    nodes = count = 0
    for source in range(len(keys)):
        for mines in range(size + 1):
            if _place(keys[source], terms, mines, reached[nodes]):
                target = _intern(reached, nodes, table)
                nodes += target == nodes
                edges[count, SOURCE] = first_node + source
                edges[count, TARGET] = first_node + len(keys) + target
                edges[count, MINES] = mines
                count += 1
    return reached[:nodes], count


@kernel
def _place(key: Keys, terms: Ints, mines: int, result: Keys) -> bool:
    """Writes the key after `mines` more; False if a number is then over or out of reach."""
    for word in range(_WORDS):
        result[word] = key[word]
    for term in terms:
        word, shift = term[_SLOT] // _SLOTS_PER_WORD, 4 * (term[_SLOT] % _SLOTS_PER_WORD)
        placed = (key[word] >> shift) & 15
        if not 0 <= term[_NEED] - placed - mines <= term[_ROOM]:
            return False
        # A finished number leaves its slot clear, which is what lets fillings merge.
        result[word] += (mines if term[_ROOM] else -placed) << shift
    return True


@kernel
def _intern(keys: Keys, newest: int, table: Ints) -> int:
    """The index of the first key equal to the newest, through an open-addressed table."""
    mixed = 0
    for word in keys[newest]:
        mixed = (mixed * 1_000_003 + word % 2_147_483_647) % 2_147_483_647
    place = mixed % len(table)
    while table[place] != _NONE:
        same = True
        for word in range(_WORDS):
            same = same and keys[table[place], word] == keys[newest, word]
        if same:
            return int(table[place])
        place = (place + 1) % len(table)
    table[place] = newest
    return newest
