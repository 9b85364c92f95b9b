"""Finds the cheapest chain of arguments that proves one of some cells."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from gridsight.core.geometry import Cell
from gridsight.minesweeper.solver.chains.arguments import Argument, arguments_for, as_single_numbers
from gridsight.minesweeper.solver.chains.facts import Facts

Chain = list[Argument]

_FIRST_DEPTH = 3
_WORK_FOR_A_CELL = 60


class Search:
    """Gathers arguments backwards from the goals, then settles cells forwards, cheapest first."""

    def __init__(
        self, facts: Facts, goals: Sequence[Cell], groups: Sequence[Argument] = ()
    ) -> None:
        self._facts, self._goals, self._groups = facts, goals, groups
        self._arguments: dict[Cell, list[Argument]] = {}

    def run(self) -> tuple[Cell, Chain] | None:
        """Gives a goal and its chain, if `groups` and the arguments seen at a glance reach one."""
        waiting, depth = list(self._goals), _FIRST_DEPTH
        while waiting:
            for _ in range(depth):
                waiting = self._gather(waiting)
            if found := self._settle():
                return found
            depth *= 2
        return None

    def _gather(self, cells: Iterable[Cell]) -> list[Cell]:
        """Finds the arguments for these cells, and gives the premises that have none yet."""
        premises: dict[Cell, None] = {}
        for cell in cells:
            if cell not in self._arguments:
                self._facts.spend(_WORK_FOR_A_CELL)
                found = self._arguments[cell] = list(arguments_for(self._facts, cell))
                found += [each for each in self._groups if cell in each.conclusions]
                premises |= dict.fromkeys(each for argument in found for each in argument.premises)
        return [cell for cell in premises if cell not in self._arguments]

    def _settle(self) -> tuple[Cell, Chain] | None:
        """Runs Dijkstra's search, in which an argument waits for all of its premises."""
        chains: dict[Cell, frozenset[Argument]] = {}
        order: dict[Argument, int] = {}
        ready: list[tuple[int, int, Argument, frozenset[Argument]]] = []
        proves: defaultdict[Argument, list[Cell]] = defaultdict(list)
        needed_by: defaultdict[Cell, list[Argument]] = defaultdict(list)
        same: dict[object, Argument] = {}
        for cell, arguments in self._arguments.items():
            for each in arguments:
                proves[same.setdefault((each.kind, each.numbers, each.conclusions), each)] += [cell]
        lacking, ticket = {each: len(each.premises) for each in proves}, count()

        def offer(argument: Argument) -> None:
            earlier = (chains[cell] for cell in argument.premises)
            chain = frozenset([argument]).union(*earlier)
            self._facts.spend(len(chain))
            heapq.heappush(ready, (sum(each.cost for each in chain), next(ticket), argument, chain))

        for argument in proves:
            for cell in argument.premises:
                needed_by[cell].append(argument)
            if not argument.premises:
                offer(argument)
        while ready:
            *_, argument, chain = heapq.heappop(ready)
            order[argument] = len(order)
            for cell in proves[argument]:
                if cell in self._goals:
                    return cell, _needed(self._facts, sorted(chain, key=order.__getitem__), cell)
                if cell not in chains:
                    chains[cell] = chain
                    for waiting in needed_by[cell]:
                        lacking[waiting] -= 1
                        if not lacking[waiting]:
                            offer(waiting)
        return None


def _needed(facts: Facts, found: Chain, goal: Cell) -> Chain:
    """Simplifies or drops each argument whose part is played by earlier ones."""
    chain: Chain = []
    first_to_prove: dict[Cell, Argument] = {}
    for each in found:
        for argument in as_single_numbers(facts, each, first_to_prove):
            chain.append(argument)
            for cell in argument.conclusions:
                first_to_prove.setdefault(cell, argument)
    needed = {first_to_prove[goal]}
    for argument in reversed(chain):
        if argument in needed:
            needed.update(first_to_prove[cell] for cell in argument.premises)
    return [argument for argument in chain if argument in needed]
