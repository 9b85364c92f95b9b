"""What the page may send, checked and turned into the requests that the services take."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gridsight.adviser.settings import advising_from
from gridsight.core.advice import Advising
from gridsight.core.errors import BadInput
from gridsight.core.game import PlayOptions
from gridsight.core.series import Series
from gridsight.screens.targets import parse_region
from gridsight.service.games import DEFAULT_GAME, DEFAULT_SEED, MOST_GAMES, load_game
from gridsight.service.playing import PlayRequest

MAX_UPLOAD_BYTES = 64 * 2**20
_MAX_FORM_BYTES = 2**20

Effort = Literal["fast", "normal", "max"]
Delay = Annotated[float, Field(ge=0, le=3600)]
Games = Annotated[int, Field(ge=1, le=MOST_GAMES)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=4000, protected_namespaces=())


class _GameForm(Form):
    game: str = DEFAULT_GAME
    level: str | None = None
    first_click: Literal["safe", "opening"] | None = None
    rules: str | None = None
    player: str | None = None
    effort: Effort = "normal"
    seed: Annotated[int, Field(ge=-(2**53), le=2**53)] | None = None
    games: Games | None = None
    name: str | None = None
    model: str | None = None
    model_url: str | None = None
    provider: str | None = None
    ask_below: float | None = None
    follow_model: bool = False
    model_image: bool = False
    model_timeout: float | None = None

    def adviser(self) -> Advising | None:
        return advising_from(self.model_dump())

    def _known_game(self) -> str:
        """A page cannot name code to load."""
        if self.player not in (None, *load_game(self.game).choices()["player"]):
            raise BadInput(
                "the dashboard offers only the listed players; run yours from a terminal"
            )
        return self.game.lower()


class PlayForm(_GameForm):
    mode: Literal["play", "watch"] = "play"
    place: Literal["bundled", "simulator", "screen", "window", "region", "url", "cdp"] = "bundled"
    where: str = ""
    skin: str | None = None
    flags: bool = False
    show_browser: bool = False
    until_win: bool = False
    commentary: bool = False
    delay: Delay = 0.0
    paused: bool = False

    def request(self, mind_the_site: Callable[[str], None]) -> PlayRequest:
        named = {self.place: self.where.strip()}
        if self.place in ("window", "region", "url", "cdp") and not named[self.place]:
            raise BadInput(f"the {self.place} is not named; fill that in")
        if self.mode == "watch" and self.place == "simulator":
            raise BadInput("only the bot can play in the simulator; choose another place")
        options = PlayOptions(
            desktop=self.place in ("screen", "window", "region"),
            window=named.get("window"),
            region=parse_region(named["region"]) if "region" in named else None,
            url=named.get("url"),
            cdp=named.get("cdp"),
            simulator=self.place == "simulator",
            headless=self.mode == "play" and not self.show_browser and self.place != "cdp",
            mind_the_site=mind_the_site,
            **self.model_dump(include={"skin", "level", "first_click", "seed", "flags"}),
            **self.model_dump(include={"effort", "player", "rules"}),
        )
        rest = self.model_dump(include={"games", "until_win", "commentary", "name"})
        return PlayRequest(self._known_game(), options, adviser=self.adviser(), **rest)


class BenchForm(_GameForm):
    kind: Literal["games", "positions"] = "games"
    with_logic: bool = False
    resume: int | None = None

    def series(self) -> Series:
        seed = DEFAULT_SEED if self.seed is None else self.seed
        settings = (self.level, self.first_click, self.effort, self.player, seed, self.rules)
        return Series(self._known_game(), *settings, adviser=self.adviser())


class Command(Form):
    action: Literal["pause", "resume", "step", "stop", "yes", "no"] | None = None
    delay: Delay | None = None


AnyForm = TypeVar("AnyForm", bound=Form)


async def form_in(request: Request, kind: type[AnyForm]) -> AnyForm:
    try:
        return kind.model_validate_json(await body_of(request, _MAX_FORM_BYTES))
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(map(str, fault["loc"]))[:40] or "the request"
        raise BadInput(f"{place}: {fault['msg'].lower()}") from None


async def body_of(request: Request, limit: int) -> bytes:
    refusal = BadInput(f"it is past the limit of {limit >> 20} MB; send a smaller one")
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise refusal
    return bytes(body)
