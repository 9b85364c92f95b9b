"""What a game's words mean: how it has ended, and what its buttons do.

Patterns are matched against letters alone, in one case, since spaces are not read reliably.
"""

import difflib
import re
from collections.abc import Iterable
from enum import Enum, IntEnum, auto

from gridsight.screens.following.captions import Caption, Role


class Said(Enum):
    WON = auto()
    LOST = auto()
    OVER = auto()
    """It has ended, one way or the other. Games say "game over" of a win too."""
    PAUSED = auto()

    @property
    def is_an_end(self) -> bool:
        return self is not Said.PAUSED


class Purpose(IntEnum):
    """What a button does. The first four may lead to a new game, the surest first."""

    RESTART = auto()
    NEXT_LEVEL = auto()
    START = auto()
    CLOSE = auto()
    FLAG_MODE = auto()
    OPEN_MODE = auto()


_ANNOUNCEMENTS = {
    Said.WON: "u(have|ve)?w[io]n|^w[io]n$|congrat|victor|winner|welldone|youdidit|cleared"
    "|^(level|stage)?complete|levelpassed|gewonnen|gagné|ganaste|hasganado|haivinto|venceu|ganhou|wygra|побед|выигра"
    "|胜利|勝利|赢|恭喜|クリア|승리|성공|축하",
    Said.LOST: "u(have|ve)?los[et]|^los[et]$|^dead|udied|boom|exploded|blewup|(hit|on)a(mine|bomb)"
    "|betterluck|defeat|ufailed|verloren|perdu|perdiste|hasperdido|haiperso|perdeu|przegra"
    "|проигра|поражен|失败|失敗|输了|패배|실패",
    Said.OVER: "gameover|times?(is)?up|outof(moves|time)|no(more)?moves|(play|try)again|finalscore"
    "|spielvorbei|partieterminée|findeljuego|fimdejogo|игра(оконч|законч)|游戏结束|ゲームオーバー"
    "|게임(오버|종료)",
    Said.PAUSED: "paused|^resume|pausiert|enpause|pausado|已暂停|一時停止中",
}
_DIALOG_OF_A_WIN = re.compile("highscore|fastest|besttime")
_ENTER_TO_START = re.compile("enter(key)?(to|for)a?(restart|start|play|try|new)")
_A_TALLY = re.compile(r"\W*[^\W\d]+\W*\d+\W*")
"""One word and a number, such as "Won: 3", is a count of games."""
_LIVES = re.compile("lives|alife")
_COUNT_OF_LIVES = re.compile(r"li[fv]es?( left)?\W*[1-9]|[1-9] li[fv]es?\b|^\W*[❤♥]\W*$", re.I)

_LABELS = {
    Purpose.RESTART: "(start)?(a)?new(game|board|round)|(play|try|start)again|restart(game)?|retry"
    "|startover|replay|resetgame|neuesspiel|neustart|nochmal|nouvellepartie|rejouer|recommencer"
    "|nuevojuego|nuevapartida|reiniciar|jugardenuevo|novojogo|jogarnovamente|nuovapartita|nowagra"
    "|новаяигра|заново|新游戏|重新开始|再来一局|再玩一次|もう一度|リスタート|새게임|다시(시작|하기)"
    "|재시작",
    Purpose.NEXT_LEVEL: "next(level|stage)?|continue|下一关",
    Purpose.START: "reset(board)?|new|start(game)?|again|开始(游戏)?|(게임)?시작",
    Purpose.CLOSE: "ok|close|dismiss",
    Purpose.FLAG_MODE: "(mode|toggle|dig)?(flag|mark)(ging)?(mode)?(on|off)?|mode(dig|open|reveal)",
    Purpose.OPEN_MODE: "(dig|open|reveal)(mode)?",
}
_SYMBOLS = {
    Purpose.RESTART: re.compile("[\U0001f600-\U0001f644\U0001f910-\U0001f92f☺☹↻↺⟳🔄🔁]"),
    Purpose.CLOSE: re.compile("[×✕✖]"),
    Purpose.FLAG_MODE: re.compile("[🚩⚑⛳]"),
    Purpose.OPEN_MODE: re.compile("⛏"),
}
_NAMES = {
    Purpose.RESTART: re.compile(r"(?<![a-z])(face|smil|restart|reset|new.?game|replay)|again"),
    Purpose.FLAG_MODE: re.compile(r"flag.?(mode|toggle|btn|button)"),
}
_LARGEST_ICON = 130

_SPELLINGS = (
    *("newgame", "playagain", "tryagain", "restart", "restartgame", "startover", "startgame"),
    *("youwin", "youwon", "youlose", "youlost", "congratulations", "victory", "completed"),
    *("gameover", "timesup", "nomoremoves", "paused", "gamepaused", "flagmode", "reset"),
    *("levelcomplete", "nextlevel", "continue", "pressentertorestart", "pressentertostart"),
)
"""The phrases to which a spelling with a wrong letter or two is corrected."""
_CLOSE_ENOUGH = 0.82
_LONGEST_ANNOUNCEMENT = 90


def letters_of(text: str, spelled: bool = False) -> str:
    letters = "".join(filter(str.isalpha, text.casefold()))
    if not spelled:
        return letters
    # The network reads a wide letter twice, and the strokes of a W as Vs.
    single = re.sub(r"(.)\1+", r"\1", re.sub("v*w[vw]*", "w", letters))
    close = difflib.get_close_matches(single, _SPELLINGS, 1, _CLOSE_ENOUGH)
    return close[0] if close else letters


def lines_of(captions: Iterable[Caption]) -> set[str]:
    """Gives the letters of each short line of the game's own."""
    return {
        letters_of(line, caption.role.is_spelled)
        for caption in captions
        if caption.role is not Role.FOREIGN
        for line in caption.text.splitlines()
        if len(line) <= _LONGEST_ANNOUNCEMENT and not _A_TALLY.fullmatch(line)
    }


def meaning_of(lines: Iterable[str], dialog_titles: Iterable[str] = ()) -> Said | None:
    """Gives what these lines say together. Words of both a win and a loss say neither."""
    titles = [letters_of(title) for title in dialog_titles]
    telling = [line for line in (*lines, *titles) if not _LIVES.search(line)]
    said = {
        meaning
        for meaning, pattern in _ANNOUNCEMENTS.items()
        if any(re.search(pattern, line) for line in telling)
    }
    if any(map(_DIALOG_OF_A_WIN.search, titles)):
        said.add(Said.WON)
    if said >= {Said.WON, Said.LOST}:
        return Said.OVER
    # A pause screen may offer to play again.
    order = (Said.WON, Said.LOST, Said.PAUSED, Said.OVER)
    return next((meaning for meaning in order if meaning in said), None)


def asks_for_enter(lines: Iterable[str]) -> bool:
    """Says whether one of these lines of letters is like "Press Enter to restart"."""
    return any(map(_ENTER_TO_START.search, lines))


def speaks_of_lives(captions: Iterable[Caption]) -> bool:
    """Says whether the game gives more than one life, so that a mistake may not end it."""
    own = (caption for caption in captions if caption.role is not Role.FOREIGN)
    return any(_COUNT_OF_LIVES.search(caption.text) for caption in own)


def purpose_of(caption: Caption) -> Purpose | None:
    """Gives what a control does. Its whole label must match, so that "New game pack" does not."""
    text = re.sub(r"\(\w+\)", "", caption.text)
    if letters := letters_of(text, caption.role.is_spelled):
        if any(map(str.isdigit, text)) and not caption.role.is_spelled:
            return None
        labels = _LABELS.items()
        return next((purpose for purpose, label in labels if re.fullmatch(label, letters)), None)
    if caption.role.is_spelled:
        return None
    if max(caption.box.width, caption.box.height) > _LARGEST_ICON or any(map(str.isdigit, text)):
        return None
    by_symbol = (purpose for purpose, symbol in _SYMBOLS.items() if symbol.search(text))
    by_name = (purpose for purpose, name in _NAMES.items() if name.search(caption.name.casefold()))
    return next(by_symbol, None) or next(by_name, None)
