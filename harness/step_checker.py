"""Checks an answer's steps from its JSON alone. It imports nothing of Gridsight's."""


class FalseStep(AssertionError):
    pass


def around(rows, cell):
    x, y = cell
    return [
        (i, j)
        for j in range(max(y - 1, 0), min(y + 2, len(rows)))
        for i in range(max(x - 1, 0), min(x + 2, len(rows[0])))
        if (i, j) != cell
    ]


def cells_of(rows, is_open):
    signs = (((x, y), sign) for y, row in enumerate(rows) for x, sign in enumerate(row))
    return [cell for cell, sign in signs if sign.isdigit() == is_open]


def sums_for(rows, numbers):
    """Gives each number as a set of cells, and the mines among them."""
    hidden = set(cells_of(rows, is_open=False))
    return [(hidden.intersection(around(rows, (x, y))), int(rows[y][x])) for x, y in numbers]


def with_values(sums, values):
    return [
        (cells - values.keys(), mines - sum(values[cell] for cell in cells & values.keys()))
        for cells, mines in sums
    ]


def joined(sums):
    """Splits off the sums that share cells with the first."""
    cells, size = set(sums[0][0]), 0
    while size < (size := len(cells)):
        cells = cells.union(*(each for each, _ in sums if each & cells))
    return [each for each in sums if each[0] & cells], [
        each for each in sums if not each[0] & cells
    ]


def totals(sums):
    """Gives every count of mines with which all the sums can be met, by trying cells both ways."""
    if any(not 0 <= mines <= len(cells) for cells, mines in sums):
        return set()
    if not (sums := [each for each in sums if each[0]]):
        return {0}
    part, rest = joined(sums)
    cells, mines = min(part, key=lambda each: min(each[1], len(each[0]) - each[1]))
    if mines in (0, len(cells)):
        choices = [dict.fromkeys(cells, int(mines > 0))]
    else:
        choices = [{min(cells): 0}, {min(cells): 1}]
    ours = {sum(each.values()) + n for each in choices for n in totals(with_values(part, each))}
    return {one + other for other in (totals(rest) if ours else ()) for one in ours}


def follows(rows, total, numbers, known, cell, is_mine):
    """Says whether those numbers, known cells and total, which may be None, decide the cell."""
    denied = {**known, cell: int(not is_mine)}
    sums = with_values(sums_for(rows, numbers), denied)
    counts = totals(sums)
    if total is None:
        return not counts
    elsewhere = set(cells_of(rows, is_open=False)).difference(denied, *(each for each, _ in sums))
    left = total - sum(denied.values())
    return not any(0 <= left - count <= len(elsewhere) for count in counts)


def check_steps(rows, total, steps, goal):
    """Raises `FalseStep` unless each step follows, needs all it cites, and leads to the goal."""
    known, every_number = {}, cells_of(rows, is_open=True)
    for step in steps:
        numbers = list(map(tuple, step["numbers"]))
        claims = {tuple(cell): 0 for cell in step["safe"]} | {tuple(c): 1 for c in step["mines"]}
        cited_total = total if step["uses_total"] else None
        if not claims or not set(numbers) <= set(every_number) or claims.keys() & known.keys():
            raise FalseStep(f"it cites a hidden cell, or proves nothing new: {step}")
        if not {tuple(cell) for cell in step["rests_on"]} <= known.keys():
            raise FalseStep(f"it rests on a cell that no earlier step settled: {step}")
        if not all(follows(rows, cited_total, numbers, known, *each) for each in claims.items()):
            raise FalseStep(f"it does not follow: {step}")
        if step["uses_total"] and all(
            follows(rows, None, every_number, {}, *each) for each in claims.items()
        ):
            raise FalseStep(f"the numbers alone prove it: {step}")
        given = {tuple(cell): known[tuple(cell)] for cell in step["rests_on"]}
        for spare in numbers if len(numbers) < 12 else ():
            others = [number for number in numbers if number != spare]
            if all(follows(rows, cited_total, others, given, *each) for each in claims.items()):
                raise FalseStep(f"it does not need {spare}: {step}")
        known |= claims
    if not steps or tuple(goal) not in claims:
        raise FalseStep(f"the last step does not settle {goal}")
    if any(step["uses_total"] for step in steps) and follows(
        rows, None, every_number, {}, tuple(goal), claims[tuple(goal)]
    ):
        raise FalseStep(f"{goal} needs no total")
