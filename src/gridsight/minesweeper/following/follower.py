"""Minesweeper's follower: it finds boards, and keeps what a run learns from game to game."""

from gridsight.core.errors import BadInput
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.following.board import Board
from gridsight.minesweeper.following.clicker import Clicker
from gridsight.minesweeper.following.fresh import boards_to_play
from gridsight.minesweeper.following.hand import Hand
from gridsight.minesweeper.following.memory import Memory
from gridsight.minesweeper.following.played import PlayedGame
from gridsight.minesweeper.following.readings import require_no_doubt
from gridsight.minesweeper.following.totals import with_total_in
from gridsight.minesweeper.following.watched import WatchedGame
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.position import COVERED, DIGITS, FLAG, HIDDEN, Position
from gridsight.minesweeper.sight.counter import with_total
from gridsight.minesweeper.sight.naming import Namer
from gridsight.minesweeper.sight.reader import Candidate
from gridsight.screens.following.follower import STALE, Habits, Scene, Stale
from gridsight.screens.following.gestures import Gestures
from gridsight.vision.features import TILE_SIDE

_PHONE_SHAPE = 1.6
"""A window that is so much taller than wide may be a phone's, which has no right button."""


class MinesweeperFollower:
    is_still = True

    def __init__(
        self,
        mines: int | None = None,
        level: Level | None = None,
        named: bool = False,
        watching: bool = False,
    ) -> None:
        """Set `named` if the user chose the game's window, and `watching` if a person plays."""
        self._mines, self._level, self._named, self._watching = mines, level, named, watching
        self._size: tuple[int, int] | None = None
        self.habits: Habits = {}
        self._memory, self._clicker = Memory(), Clicker(self.habits)
        self._game: PlayedGame | None = None
        self._watched: WatchedGame | None = None
        self._over: Position | None = None
        """A game that had ended before it was found."""

    @property
    def is_hurried(self) -> bool:
        return self._memory.animated

    def find(self, picture: Image, title: str) -> list[Candidate]:
        lessons = self._memory.lessons
        learned = lessons.profile_without_zeros if self._watching else lessons.profile
        return boards_to_play(picture, title, self._named, self._mines, learned)

    def begin(self, scene: Scene[Candidate]) -> None:
        self._game = self._watched = self._over = None
        if scene.board.namer.profile is not self._memory.network.profile:
            self._memory.network = Namer(scene.board.namer.profile)

    def see(self, frame: Image, now: float) -> Observation[Position] | Stale | None:
        game = self._game or self._watched
        return game.see(frame, now) if game else STALE

    def study(self, scene: Scene[Candidate]) -> Observation[Position] | Gestures | None:
        if game := self._game or self._watched:
            return game.study(scene)
        if self._watching:
            self._check_level(scene.board.position)
            self._watched = WatchedGame(self._memory, scene)
            return self._watched.observation
        position = self._memory.read_afresh(scene)
        self._check_level(position)
        found = scene.board.position
        if position.state == "lost" or found.state != "playing":
            self._over = position
            return Observation(position, Result.WON if found.state == "won" else Result.LOST)
        require_no_doubt(position)
        position = (
            with_total(position, self._mines) if self._mines else with_total_in(scene, position)
        )
        self._game = PlayedGame(
            Board(self._memory, self._new_hand(scene), scene, position), scene.lattice
        )
        return None

    def _new_hand(self, scene: Scene[Candidate]) -> Hand:
        """Gives a hand that tries the ways of flagging at once, where a right click may not do."""
        clicker, (height, width) = self._clicker, scene.picture.shape[:2]
        hand = Hand(clicker)
        in_doubt = clicker.remembered_flagging or clicker.flags_are_in_doubt
        hand.wants_a_trial = not clicker.flagging and bool(
            in_doubt or height > _PHONE_SHAPE * width
        )
        return hand

    def _check_level(self, position: Position) -> None:
        """Refuses a first board of the wrong size. What was stated holds only for that size."""
        size, self._size = self._size, (position.width, position.height)
        if size and size != self._size:
            self._level = self._mines = None
        if self._level and self._level[:2] != self._size:
            raise BadInput(
                f"the board on screen is {position.width}×{position.height}, which is not the "
                "level asked for; change the level in the game, or leave out --level"
            )

    def gestures_for(self, move: Move) -> Gestures | None:
        return self._game.gestures_for(move) if self._game else None

    def made(self, move: Move, now: float) -> None:
        assert self._game
        self._game.board.made(move, now)

    def interrupted(self) -> None:
        if self._game:
            self._game.board.forget_clicks()

    def seems_won(self, scene: Scene[Candidate]) -> bool:
        return self._game is not None and self._game.board.seems_won(scene)

    def is_new_game(self, board: Candidate) -> bool:
        new, old = board.position, self._game.board.position if self._game else self._over
        if new.state != "playing" or new.count(FLAG) or new.doubtful:
            return False
        if old is None or (old.width, old.height) != (new.width, new.height):
            return not new.count(DIGITS)
        if not new.count(DIGITS):
            return not (new.start and self._shows_the_first_mine(board))
        # Some games open an area by themselves.
        recovered = any(new[cell] in COVERED for cell in old.cells(DIGITS))
        return recovered and any(new[cell] != old[cell] for cell in new.cells(DIGITS))

    def _shows_the_first_mine(self, board: Candidate) -> bool:
        """Says whether what passes for start marks is the mines of a loss at the first click."""
        played = self._game.board if self._game else None
        if not played or not played.risked or played.position.count(DIGITS):
            return False
        tiles, (x, y) = board.lattice.tiles(board.grid.image, TILE_SIDE), played.risked
        return bool(self._memory.lessons.recall(tiles)[y * board.lattice.columns + x] != HIDDEN)
