"""Match-3 in plain Python: the oracle for the kernels. A board maps (x, y) to (kind, mark)."""

from collections import Counter
from itertools import groupby, pairwise

from gridsight.match3.position import BLOCKER, CUBE, HOLE, LETTERS, LOCKED, UNKNOWN, WALLS
from gridsight.match3.rules import rules_named

BLANK = (UNKNOWN, None)


class Dice:
    """SplitMix64, as core/compiled/dice.py has it."""

    def __init__(self, state):
        self.state = state

    def below(self, limit):
        self.state += 1
        mixed = (self.state + 1) * 0x9E3779B97F4A7C15 % 2**64
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        return int(((mixed ^ mixed >> 31) >> 11) / 2**53 * limit)


class Twin:
    def __init__(self, position, rules, dice=None, blazing=False):
        """Copies the position. With no `dice`, new gems stay unknown."""
        self.rules, self.dice, self.blazing = rules, dice, blazing
        self.width, self.height, self.multiplier = (
            position.width,
            position.height,
            position.multiplier,
        )
        self.letters = position.kinds
        marks = {gem[:2]: gem.kind for gem in position.specials}
        self.board = {
            (x, y): (position[x, y], marks.get((x, y)))
            for x in range(self.width)
            for y in range(self.height)
        }
        self.tracks = [[(x, y) for x in range(self.width)] for y in range(self.height)]
        self.tracks += [[(x, y) for y in range(self.height)] for x in range(self.width)]

    @property
    def rows(self):
        return tuple("".join(self.kind(cell) for cell in row) for row in self.tracks[: self.height])

    def kind(self, cell):
        return self.board[cell][0]

    def all_of(self, kind):
        return {cell for cell in self.board if self.kind(cell) == kind}

    def lines(self):
        runs = [
            (kind, list(run)) for track in self.tracks for kind, run in groupby(track, self.kind)
        ]
        return [run for kind, run in runs if len(run) > 2 and kind in LETTERS]

    def exchange(self, swap):
        one, other = swap
        self.board[one], self.board[other] = self.board[other], self.board[one]

    def legal_swaps(self):
        legal = []
        for swap in [pair for track in self.tracks for pair in pairwise(track)]:
            kinds = set(map(self.kind, swap))
            self.exchange(swap)
            if UNKNOWN not in kinds and (CUBE in kinds or self.lines()):
                legal.append(swap)
            self.exchange(swap)
        return legal

    def play(self, swap):
        """Gives what the kernel's `Outcome` holds."""
        self.exchange(swap)
        struck, kinds = set(), set(map(self.kind, swap))
        if CUBE in kinds:
            struck = (
                set(self.board) if len(kinds) == 1 else set(swap) | self.all_of(*kinds - {CUBE})
            )
            self.board |= {cell: BLANK for cell in swap if self.kind(cell) == CUBE}
        rules, points, total, step, dropped = self.rules, 0, 0, 0, 0
        rank = self.multiplier + sum(mark == "multiplier" for _, mark in self.board.values())
        while (lines := self.lines()) or struck:
            step += 1
            lined = {cell for line in lines for cell in line}
            cleared = self.blasted(lined | struck, lines) if rules.specials else lined
            made = self.made_by(lines, swap) if rules.specials else {}
            points += self.multiplier * (
                (rules.step_points + rules.line_points * len(lines)) * step
                + rules.triple_points * sum(len(line) - 2 for line in lines)
                + rules.gem_points * len(cleared)
                + rules.blast_points * len(cleared - lined)
                + sum(getattr(rules, f"{mark}_points") for mark in made.values())
            )
            if self.multiplier < 8 and any(self.board[cell][1] == "multiplier" for cell in cleared):
                self.multiplier += 1
                points += rules.multiplier_points * self.multiplier
            for cell, mark in made.items():
                self.board[cell] = (CUBE, None) if mark == "cube" else (self.kind(cell), mark)
            total, holes, swap, struck = total + len(cleared), cleared - set(made), (), set()
            self.fall(holes)
            if (
                rules.specials
                and not dropped
                and rank < 8
                and total >= rules.multiplier_gems[rank - 1]
            ):
                self.board[min(holes)[0], 0], dropped = (UNKNOWN, "multiplier"), 1
            if self.dice:
                self.refill()
        return points, total, step, self.multiplier, dropped

    def made_by(self, lines, swap):
        made = {line[2 if line[2] in swap else 1]: "flame" for line in lines if len(line) == 4}
        crossings = Counter(cell for line in lines for cell in line)
        made |= {cell: "star" for cell, count in crossings.items() if count == 2}
        return made | {line[2]: "cube" for line in lines if len(line) > 4}

    def around(self, centre):
        return {(x, y) for x, y in self.board if abs(x - centre[0]) < 2 and abs(y - centre[1]) < 2}

    def blasted(self, cleared, lines):
        cleared = cleared.union(*(self.around(line[1]) for line in lines if self.blazing))
        while True:
            more = set(cleared)
            for cell in cleared:
                kind, mark = self.board[cell]
                if mark == "flame":
                    more |= self.around(cell)
                elif mark == "star":
                    more |= {(x, y) for x, y in self.board if x == cell[0] or y == cell[1]}
                elif kind == CUBE:
                    more |= self.all_of(max(self.letters, key=self.number_of))
            if more == cleared:
                return cleared
            cleared = more

    def number_of(self, kind):
        return len(self.all_of(kind))

    def fall(self, holes):
        for column in self.tracks[self.height :]:
            kept = [self.board[cell] for cell in column if cell not in holes]
            self.board |= zip(column, [BLANK] * (self.height - len(kept)) + kept, strict=True)

    def refill(self):
        letters, dice, balanced = self.letters, self.dice, self.rules.balanced_refill
        if balanced:
            rarest, commonest = (pick(letters, key=self.number_of) for pick in (min, max))
        for cell in sorted(self.all_of(UNKNOWN)):
            if not balanced:
                kind = letters[dice.below(len(letters))]
            elif dice.below(2):
                kind = rarest
            else:
                kind = (letters * 2)[letters.index(commonest) + 1 + dice.below(len(letters) - 1)]
            self.board[cell] = (kind, self.board[cell][1])


class SweetsTwin(Twin):
    """The `sweets` rules. A hole or a blocker is a kind that matches nothing."""

    def __init__(self, position, rules, dice=None):
        super().__init__(position, rules, dice)
        self.locks = position.locked()
        marks = {gem[:2]: gem.kind for gem in position.specials if gem.kind != LOCKED}
        self.board = {cell: (position[cell], marks.get(cell)) for cell in self.board}

    def is_free(self, cell):
        return self.kind(cell) not in WALLS and cell not in self.locks

    def piece(self, cell):
        return "colour" if self.kind(cell) == CUBE else self.board[cell][1]

    def legal_swaps(self):
        swaps = [swap for track in self.tracks for swap in pairwise(track)]
        pairs = {swap for swap in swaps if all(map(self.piece, swap))}
        return [swap for swap in pairs.union(super().legal_swaps()) if all(map(self.is_free, swap))]

    def play(self, swap):
        self.exchange(swap)
        struck, rules, points, total, step = self.struck_by(swap), self.rules, 0, 0, 0
        pay = {"flame": rules.flame_points, "star": rules.star_points, "cube": rules.cube_points}
        while (lines := self.lines()) or struck:
            step += 1
            lined = {cell for line in lines for cell in line}
            hit = self.blasted(lined | struck, lines) - self.all_of(HOLE)
            for x, y in self.all_of(BLOCKER):
                if lined & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}:
                    hit.add((x, y))
            cleared, made = set(filter(self.is_free, hit)), self.made_by(lines, swap)
            points += rules.line_points * len(lines) * step + sum(map(pay.get, made.values()))
            points += rules.blast_points * len(cleared - lined)
            points += rules.obstacle_points * len(hit - cleared)
            for cell, mark in made.items():
                self.board[cell] = self.new_piece(cell, mark, lines)
            gaps, self.locks = hit - self.locks - set(made), self.locks - hit
            self.board |= dict.fromkeys(gaps, BLANK)
            self.fall(gaps)
            total, swap, struck = total + len(cleared), (), set()
            if self.dice:
                self.refill()
        return points, total, step, 1, 0

    def new_piece(self, cell, mark, lines):
        """Gives what stands here for the special gem that Blitz would make."""
        if mark == "cube":
            return CUBE, None
        if mark == "star":
            return self.kind(cell), "bomb"
        [line] = [line for line in lines if cell in line]
        return self.kind(cell), "row" if line[0][0] == line[1][0] else "column"

    def struck_by(self, swap):
        pieces = [self.piece(cell) for cell in swap]
        if "colour" in pieces:
            self.board |= {cell: BLANK for cell in swap if self.kind(cell) == CUBE}
            if pieces == ["colour", "colour"]:
                return set(self.board)
            other = swap[1 - pieces.index("colour")]
            kind, mark = self.board[other]
            plain = [c for c in sorted(self.all_of(kind) - self.locks) if not self.piece(c)]
            for turn, cell in enumerate(plain):
                stripe = "column" if turn % 2 else "row"
                self.board[cell] = (kind, stripe if mark in ("row", "column") else mark)
            return set(swap) | self.all_of(kind)
        if not all(pieces):
            return set()
        self.board |= {cell: (self.kind(cell), None) for cell in swap}
        centre, bombs = max(swap), pieces.count("bomb")
        apart = {(x, y): (abs(x - centre[0]), abs(y - centre[1])) for x, y in self.board}
        if bombs == 2:
            return {cell for cell in self.board if max(apart[cell]) <= 2}
        return {cell for cell in self.board if min(apart[cell]) <= bombs}

    def blasted(self, hit, lines):
        while True:
            more = set(hit)
            for cell in hit - self.locks:
                piece = self.piece(cell)
                if piece == "bomb":
                    more |= self.around(cell)
                elif piece == "row":
                    more |= set(self.tracks[cell[1]])
                elif piece == "column":
                    more |= set(self.tracks[self.height + cell[0]])
                elif piece == "colour":
                    more |= self.all_of(max(self.letters, key=self.number_of))
            if more == hit:
                return hit
            hit = more

    def fall(self, holes):
        for column in self.tracks[self.height :]:
            free = list(filter(self.is_free, column))
            kept = [self.board[cell] for cell in free if cell not in holes]
            self.board |= zip(free, [BLANK] * (len(free) - len(kept)) + kept, strict=True)


def twin_of(position, dice=None):
    rules = rules_named(position.rules)
    return (SweetsTwin if rules.sweets else Twin)(position, rules, dice)
