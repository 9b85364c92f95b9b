import { reporting, upload } from "./requests.js";
import { Board } from "./board.js";
import { Coach, savePosition, stepList } from "./coach.js";
import { byId, element, figures, save, setText, table } from "./dom.js";
import { Puzzle } from "./puzzle.js";
import { addFile, addWatched, faultName, gameAt, latestKey, sumUp } from "./review-games.js";
import { winPlot } from "./win-plot.js";
import { capitalised, cellName, count, counted, percent } from "./words.js";

const MOVE_KINDS = {
  first: "The first click", single: "Single numbers", pattern: "Patterns", guess: "Guesses", flag: "Flags", wasted: "Clicks that did nothing",
};
const PAUSE_MILLISECONDS = 120;

const board = new Board(byId("review-board"), (cell) => coach.ask(cell), (cell) => puzzle?.attempt(cell));
const coach = new Coach(byId("review-coach"), board);
let review, puzzle, shownKey, chancesTimer;
let place = 0;
let opened = 0;

export function setUp() {
  byId("review-file").onchange = ({ target }) => takeFiles([...target.files]);
  for (const kind of ["drop", "paste"]) {
    document.addEventListener(kind, (event) => {
      const { files } = event.dataTransfer ?? event.clipboardData;
      if (byId("review").hidden || !files.length) return;
      event.preventDefault();
      takeFiles([...files]);
    });
  }
  byId("review-back").onclick = () => goTo(place - 1);
  byId("review-forward").onclick = () => goTo(place + 1);
  byId("review-place").oninput = ({ target }) => goTo(Number(target.value));
  byId("review-chances").onchange = () => goTo(place);
  byId("save-position").onclick = reporting(() => savePosition(positionAt(place)));
  byId("save-layout").onclick = () => save("layout.mbf", review.files[".mbf"]);
  byId("save-record").onclick = () => save("game.json", review.files[".json"]);
  new ResizeObserver(drawPlot).observe(byId("review"));
}

const takeFiles = reporting(async (files) => {
  let key;
  for (const file of files.reverse()) key = await addFile(file);
  if (key) location.hash = `/review/${key}`;
});

export async function open(...path) {
  const turn = ++opened;
  await addWatched();
  const key = path.length ? path.join("/") : latestKey();
  const game = key && gameAt(key);
  if (turn !== opened) return;
  if (!game) say("No game yet", key ? "A file is not kept; choose it again." : "Play with hints and your games are kept here; or give it a replay.");
  else if (key !== shownKey) await showGame(game, key, turn);
  sumUp();
}

function say(headline, detail, failed = false) {
  setText("review-headline", headline);
  setText("review-detail", detail);
  byId("review-detail").classList.toggle("failed", failed);
  byId("review-game").hidden = byId("review-figures").hidden = true;
  review = shownKey = null;
}

async function showGame(game, key, turn) {
  say("Reviewing…", game.name);
  const reply = await game.review(true).catch((error) => error);
  if (turn !== opened) return;
  if (reply instanceof Error) return say("That could not be reviewed", reply.message, true);
  say(`${capitalised(reply.result)}: ${game.name}`, reply.luck.reason);
  [review, shownKey] = [{ ...reply, analyses: new Map() }, key];
  byId("review-game").hidden = byId("review-figures").hidden = false;
  byId("review-place").max = review.moves.length;
  byId("save-layout").disabled = !review.files[".mbf"];
  byId("save-record").disabled = !review.files[".json"];
  showFigures();
  showFaults();
  showTime();
  goTo(review.faults[0]?.move ?? 0);
  const { top } = byId("review-verdict").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 5) byId("review-verdict").scrollIntoView({ block: "start" });
}

function showFigures() {
  const { seconds, clicks, clicks_inferred: inferred, bbbv, bbbv_solved: solved, bbbv_per_second: speed, efficiency, guesses } = review;
  const known = [
    ["Time", seconds, () => `${seconds.toFixed(1)} s`],
    ["3BV", bbbv, () => (solved === bbbv ? count(bbbv) : `${count(solved)} of ${count(bbbv)}`)],
    ["3BV/s", speed, () => speed.toFixed(2)],
    ["Clicks", clicks, () => `${inferred ? "≥ " : ""}${count(clicks)}`],
    ["Efficiency", efficiency, () => `${inferred ? "≤ " : ""}${percent(efficiency, 0)}`],
    ["Guesses", guesses, () => count(guesses)],
  ].filter(([, value]) => value !== null);
  byId("review-figures").replaceChildren(...figures(known.map(([name, , write]) => [name, write()])));
}

const moveButton = (move, text) => element("button", { className: "link", onclick: () => goTo(move) }, text);

function showFaults() {
  const lines = review.faults.map(({ move, kind, pattern }) =>
    element("li", {}, moveButton(move, `Move ${move + 1}: ${faultName(kind)}`), " ", pattern && element("span", { className: "tag" }, pattern)));
  byId("faults").replaceChildren(element("h2", {}, lines.length ? counted(lines.length, "mistake") : "No mistakes"), element("ul", {}, lines));
}

function showTime() {
  byId("review-time").hidden = !review.time;
  if (!review.time) return;
  const spent = Object.entries(review.time.spent).sort((one, other) => other[1] - one[1]);
  const rows = spent.map(([kind, seconds]) => [MOVE_KINDS[kind] ?? kind, `${seconds.toFixed(1)} s`, element("progress", { max: spent[0][1] || 1, value: seconds })]);
  byId("review-time").replaceChildren(element("h2", {}, "Where the time went"), table(["Before", "Time", ""], rows),
    element("p", { className: "bar" }, "The longest pauses:", review.time.slowest.map(({ move, seconds }) => moveButton(move, `move ${move + 1}, ${seconds.toFixed(1)} s`))));
}

function positionAt(move) {
  const rows = review.start.rows.map((row) => [...row]);
  for (const [x, y, sign] of review.moves.slice(0, move).flatMap(({ changes }) => changes)) rows[y][x] = sign;
  return { ...review.start, rows: rows.map((row) => row.join("")), state: null };
}

function analysisAt(move) {
  if (!review.analyses.has(move)) review.analyses.set(move, upload("analyse", JSON.stringify(positionAt(move))));
  return review.analyses.get(move);
}

/** Shows the position in which move `wanted` was made; after the last, the end. */
function goTo(wanted) {
  const last = review.moves.length;
  byId("review-place").value = place = Math.min(Math.max(wanted, 0), last);
  byId("review-place-text").value = place < last ? `Move ${place + 1} of ${last}` : "The end";
  puzzle = null;
  const [position, marked] = [positionAt(place), place < last ? [review.moves[place].cell] : []];
  board.point([]);
  board.show({ position }, marked);
  coach.show({ position });
  showMove();
  drawPlot();
  clearTimeout(chancesTimer);
  if (byId("review-chances").checked && place < last) chancesTimer = setTimeout(reporting(() => addChances(marked)), PAUSE_MILLISECONDS);
}

async function addChances(marked) {
  const [of, at] = [review, place];
  const analysis = await analysisAt(at);
  if (review === of && place === at && !puzzle && byId("review-chances").checked) board.show(analysis, marked);
}

function showMove() {
  const [move, fault] = [review.moves[place], review.faults.find((each) => each.move === place)];
  if (!move) return byId("review-move").replaceChildren(element("h2", {}, "The end"), element("p", {}, review.summary));
  const time = move.t === null ? "" : ` at ${move.t.toFixed(1)} s`;
  const title = element("h2", { className: fault ? "failed" : "" }, `${fault ? `${faultName(fault.kind)}: ${move.action}` : capitalised(move.action)} ${cellName(move.cell)}`, element("small", {}, time));
  const risk = move.kind === "guess" ? `A guess, with a ${percent(move.p)} chance of a mine.` : "No risk.";
  byId("review-move").replaceChildren(title, element("p", {}, fault?.reason ?? risk),
    fault?.steps.length ? element("details", {}, element("summary", {}, "The proof, step by step"), stepList(fault.steps, board)) : "",
    fault ? element("button", { id: "retry", onclick: reporting(retry) }, "Try it again as a puzzle") : "");
}

async function retry() {
  const [of, at] = [review, place];
  const analysis = await analysisAt(at);
  if (review !== of || place !== at) return;
  coach.hide();
  puzzle = new Puzzle(byId("review-move"), board, analysis, () => goTo(place));
}

function drawPlot() {
  byId("win-card").hidden = !review?.win.length;
  const width = byId("win-plot").clientWidth;
  byId("win-plot").replaceChildren(width ? winPlot(review, place, width, goTo) : "");
}
