/** The games that the Review tab offers, and what they have in common. */
import { get, upload } from "./requests.js";
import { byId, element, setText, table } from "./dom.js";
import { capitalised, count, counted, localTime, percent } from "./words.js";

/** By key. Each has a `name`, a `review` function, and in time a `brief` review or its `error`. */
const games = new Map();
let uploads = 0;
let summing = false;

export const faultName = (kind) => capitalised(kind.replace("-", " "));

function stored(run, number, name) {
  return { name, review: (inFull) => get(`runs/${run}/games/${number}/review`, { in_full: inFull }) };
}

/** Gives the game that an address names. A stored one need not be the person's own. */
export function gameAt(key) {
  const [run, number] = key.split("/").map(Number);
  return games.get(key) ?? (run && number ? stored(run, number, `Run ${run}, game ${number}`) : null);
}

export const latestKey = () => [...games.keys()].at(-1);

export async function addWatched() {
  for (const { run, number, started } of (await get("watched")).reverse()) {
    if (!games.has(`${run}/${number}`)) games.set(`${run}/${number}`, stored(run, number, `${localTime(started)}, game ${number}`));
  }
}

/** Gives the key of the file's first game. */
export async function addFile(file) {
  const [{ games: total, more }, number] = [await upload("review/count", file, { name: file.name }), ++uploads];
  for (let index = total - 1; index >= 0; index -= 1) {
    const name = total > 1 ? `${file.name}, game ${index + 1}${more ? ` of the first ${total}` : ""}` : file.name;
    games.set(`file-${number}/${index + 1}`, { name, review: (inFull) => upload("review", file, { name: file.name, index, in_full: inFull }) });
  }
  return `file-${number}/1`;
}

/** Reviews the games one by one while the tab is open, and shows the totals as they grow. */
export async function sumUp() {
  draw();
  if (summing) return;
  summing = true;
  const next = () => [...games.values()].findLast(({ brief, error }) => !brief && !error);
  for (let game = next(); game && !byId("review").hidden; game = next()) {
    await game.review(false).then((brief) => Object.assign(game, { brief }), ({ message }) => Object.assign(game, { error: message }));
    draw();
  }
  summing = false;
}

function draw() {
  const briefs = [...games.values()].map(({ brief }) => brief).filter(Boolean);
  byId("habits").hidden = !games.size;
  const waiting = [...games.values()].some(({ brief, error }) => !brief && !error);
  setText("habits-note", `Over ${counted(briefs.length, "game")}${waiting ? " so far…" : "."}`);
  byId("missed").replaceChildren(patternSheet(briefs));
  const focused = byId("my-games").querySelector(":focus")?.hash;
  byId("my-games").replaceChildren(table(["Game", "Result", "3BV/s", "Mistakes"], [...games].reverse().map(gameRow)));
  if (focused) [...byId("my-games").querySelectorAll("a")].find(({ hash }) => hash === focused)?.focus({ preventScroll: true });
}

function gameRow([key, { name, brief, error }]) {
  const href = `#/review/${key}`;
  const link = element("a", { href, ariaCurrent: location.hash === href || null }, name);
  if (!brief) return [link, error ?? "…", "", ""];
  const kinds = Object.entries(Object.groupBy(brief.faults, ({ kind }) => kind));
  const mistakes = kinds.map(([kind, all]) => counted(all.length, kind.replace("-", " "))).join(", ");
  return [link, capitalised(brief.result), brief.bbbv_per_second?.toFixed(2) ?? "–", mistakes || "none"];
}

function patternSheet(briefs) {
  const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);
  const byName = Object.entries(Object.groupBy(briefs.flatMap(({ patterns }) => patterns), ({ pattern }) => pattern));
  const totals = byName.map(([name, rows]) => ({ name, found: sum(rows, "found"), missed: sum(rows, "missed") }));
  totals.sort((one, other) => other.missed - one.missed || other.found - one.found);
  if (!totals.length) return element("p", { className: "faint" }, "No pattern has come up yet.");
  return table(["Pattern", "Missed", "Found", "Share missed"], totals.map(({ name, found, missed }) => {
    const share = missed / (found + missed);
    return [name, count(missed), count(found), [element("progress", { value: share }), ` ${percent(share, 0)}`]];
  }));
}
