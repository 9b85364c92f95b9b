"""Plays a folder of other people's pages, and prints a grade for each.

python -m benchmarks.strangers FOLDER [--only NAME...] [--reckless] [--screen] [--keep FOLDER]

docs/bench.md says what a page needs, and what the grades mean.
"""

import argparse
import json
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from benchmarks.figures import rate
from benchmarks.strangers.grading import FAULTS, FULL, NONE, PARTIAL, REMARKS, Grade, grade
from benchmarks.strangers.pages import Page, load_page
from benchmarks.strangers.playing import BrokenPage, Record, Settings, play


def record_of(folder: Path, page: Page, settings: Settings, kept: Path, resume: bool) -> Record:
    file = kept / "record.json"
    if resume and file.exists():
        stored = json.loads(file.read_text("utf-8"))
        if stored["settings"] == asdict(settings):
            return Record(**stored | {"settings": settings})
    file.unlink(missing_ok=True)
    record = play(folder, page, settings, kept)
    unfinished = file.with_suffix(".part")
    unfinished.write_text(json.dumps(asdict(record)), "utf-8")
    unfinished.replace(file)
    return record


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items()) or "none"


def describe(name: str, record: Record, found: Grade) -> str:
    parts = [", ".join(found.games) or "no game"]
    parts += [listed(found.counts)] if found.counts else []
    parts += [f"restarts: {listed(found.restarts)}"] if found.restarts else []
    if record.status != 0:
        ending = "too slow, and stopped" if record.status is None else f"exit {record.status}"
        parts.append(f"{ending}: {record.last_words[:160]}")
    return f"{name:<18} {found.grade:<8} {'; '.join(parts)}"


def sum_up(pages: dict[str, Page], grades: dict[str, Grade]) -> None:
    for game in sorted({pages[name].game for name in grades}):
        own = Counter(found.grade for name, found in grades.items() if pages[name].game == game)
        others = f"partial {own[PARTIAL]}, none {own[NONE]}"
        print(f"{game}: full {rate(own[FULL], own.total())}; {others}")
    counts = sum((found.counts for found in grades.values()), Counter())
    print(listed(Counter({name: counts[name] for name in (*FAULTS, *REMARKS)})))
    print(f"Restarts: {listed(sum((found.restarts for found in grades.values()), Counter()))}")
    with_button = [
        name for name in grades if pages[name].restart_button and pages[name].game == "minesweeper"
    ]
    by_button = [
        name
        for name in with_button
        if grades[name].restarts["button"] and not grades[name].restarts["reload"]
    ]
    print(
        f"Of {len(with_button)} Minesweepers with a restart button, "
        f"{len(by_button)} were restarted by a button and never reloaded."
    )


def main(folder: Path, pages: dict[str, Page], options: argparse.Namespace) -> None:
    settings = Settings(options.games, options.seconds, options.reckless, options.screen)
    grades: dict[str, Grade] = {}

    def judge(name: str) -> None:
        try:
            kept = (options.keep or Path(scratch)) / name
            record = record_of(folder / name, pages[name], settings, kept, options.resume)
        except BrokenPage as problem:
            print(f"{name:<18} not played: {problem}", flush=True)
        else:
            grades[name] = grade(record)
            print(describe(name, record, grades[name]), flush=True)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.at_once) as pool:
        list(pool.map(judge, pages))
    sum_up(pages, grades)
    if unplayed := sorted(pages.keys() - grades.keys()):
        raise SystemExit(f"Not played, and not counted: {', '.join(unplayed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="pages, or a game's name")
    parser.add_argument("--games", type=int, default=3, help="of Minesweeper, on each page")
    parser.add_argument("--seconds", type=float, default=25, help="of match-3, on each page")
    parser.add_argument("--reckless", action="store_true", help="lose Minesweeper on purpose")
    parser.add_argument("--screen", action="store_true", help="play a browser's window")
    parser.add_argument("--at-once", type=int, default=1, metavar="N")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each page's evidence")
    parser.add_argument("--resume", action="store_true", help="play only what --keep lacks")
    given = parser.parse_args()
    if given.resume and not given.keep:
        parser.error("--resume needs --keep")
    if given.keep and given.keep.resolve() == given.folder.resolve():
        parser.error("--keep must not be the folder of pages")
    try:
        folders = sorted(file.parent for file in given.folder.glob("*/page.json"))
        every = {each.name: load_page(each) for each in folders}
    except ValueError as error:
        parser.error(str(error))
    known = {*every, "minesweeper", "match3"}
    if strange := set(given.only or ()) - known:
        parser.error(f"there is no page called {', '.join(sorted(strange))}")
    chosen = {
        name: page
        for name, page in every.items()
        if {name, page.game} & set(given.only or known)
        and (page.game == "minesweeper" or not given.reckless)
    }
    if not chosen:
        parser.error(f"{given.folder} has no such sub-folder with a page.json")
    main(given.folder, chosen, given)
