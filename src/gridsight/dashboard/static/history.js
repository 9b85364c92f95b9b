import { address, get, reporting, upload } from "./requests.js";
import { Board } from "./board.js";
import { byId, element, setText, table } from "./dom.js";
import { Log } from "./log.js";
import { count, counted, localTime, resultName } from "./words.js";

const GAMES_IN_A_PAGE = 100;

const board = new Board(byId("replay-board"));
const log = new Log(byId("replay-log"), board, goTo);
const drawn = {};
let game, games;
let place = 0;
let opened = 0;

export function setUp(known) {
  games = known;
  byId("export").href = address("export");
  byId("back").onclick = () => goTo(place - 1);
  byId("forward").onclick = () => goTo(place + 1);
  byId("place").oninput = ({ target }) => goTo(Number(target.value));
  byId("enlarged").onclick = () => byId("enlarged").close();
}

export async function open(runText, gameText) {
  const turn = ++opened;
  const [runs, wins] = await Promise.all([get("runs"), get("wins")]);
  const run = runs.find((each) => each.run === Number(runText));
  const number = Math.max(parseInt(gameText) || 1, 1);
  const first = number - 1 - ((number - 1) % GAMES_IN_A_PAGE);
  const page = run ? await get(`runs/${run.run}/games`, { first }) : [];
  if (turn !== opened) return;
  draw("runs", runs, () => [runSheet(runs)]);
  draw("wins", wins, () => [element("h2", {}, "Latest wins"), element("div", { className: "gallery" }, wins.map(picture))]);
  byId("wins").hidden = !wins.length;
  byId("run-games").hidden = !run;
  if (run) draw("run-games", [run.run, run.games, first, page], () => gameLinks(run, first, page));
  markCurrent(run, number);
  if (!runText) return showStatus(null);
  if (!run) return showStatus(`There is no run ${runText}.`);
  if (!page.some((each) => each.number === number)) return showStatus(`Run ${run.run} has no game ${count(number)}; it has ${counted(run.games, "game")}.`);
  await showGame(run, number, turn, Boolean(gameText));
}

/** Leaves alone a part whose data is the same, so that it keeps the focus and its scrolling. */
function draw(id, data, children) {
  if (drawn[id] === (drawn[id] = JSON.stringify(data))) return;
  const focused = byId(id).querySelector(":focus");
  byId(id).replaceChildren(...children());
  const twins = [...byId(id).querySelectorAll(focused?.localName ?? "a")];
  if (focused) twins.findLast((twin) => twin.href === focused.href)?.focus();
}

function markCurrent(run, number) {
  const current = [`#/history/${run?.run}`, `#/history/${run?.run}/${number}`];
  for (const link of byId("history").querySelectorAll("a")) link.ariaCurrent = current.includes(link.hash) || null;
  if (byId("jump")) byId("jump").value = number;
}

function picture(name) {
  const src = address(`wins/${encodeURIComponent(name)}`);
  const enlarge = () => {
    byId("enlarged").querySelector("img").src = src;
    byId("enlarged").showModal();
  };
  return element("button", { className: "own", title: "Enlarge", onclick: enlarge }, element("img", { src, alt: "A won game", loading: "lazy" }));
}

function runSheet(runs) {
  if (!runs.length) return element("p", { className: "empty" }, "Nothing is stored yet.");
  const rows = runs.map((run) => [
    element("a", { href: `#/history/${run.run}` }, `Run ${run.run}`),
    element("time", { dateTime: run.started }, localTime(run.started)),
    run.kind, run.settings, `${count(run.games)}${run.finished ? "" : " so far"}`, run.result,
  ]);
  return table(["Run", "Begun", "Kind", "Settings", "Games", "Result, with its 95% interval"], rows);
}

function gameLinks(run, first, page) {
  const link = (to, className, text) => element("a", { href: `#/history/${run.run}/${to}`, className }, text);
  const marks = { won: "✓", lost: "✗", stopped: "■", unknown: "?" };
  const jump = element("input", { id: "jump", type: "number", min: 1, max: run.games });
  jump.onchange = () => (location.hash = `/history/${run.run}/${jump.value}`);
  return [
    element("h2", {}, `Games of run ${run.run} `, element("a", { href: address("export", { run: run.run }), download: "" }, "Export as CSV")),
    element("div", { className: "chips" },
      first > 0 && link(Math.min(first, run.games), "", "Earlier"),
      page.map((each) => link(each.number, each.result, `${each.number} ${marks[each.result] ?? `· ${each.score === null ? "?" : count(each.score)}`}`)),
      first + GAMES_IN_A_PAGE < run.games && link(first + GAMES_IN_A_PAGE + 1, "", "Later")),
    run.games > GAMES_IN_A_PAGE ? element("label", { className: "tick" }, "Go to game ", jump) : "",
  ];
}

function showStatus(text, waiting = false) {
  byId("replay").hidden = text === null;
  byId("replay-body").hidden = true;
  byId("replay-wait").hidden = !waiting;
  setText("replay-title", text ?? "");
}

async function showGame(run, number, turn, wasChosen) {
  showStatus(`Playing game ${count(number)} again…`, true);
  const stored = await get(`runs/${run.run}/games/${number}`).catch((error) => error);
  if (turn !== opened) return;
  if (stored instanceof Error) return showStatus(stored.message);
  game = { ...stored, scored: games[run.game].scored };
  const points = game.score === null ? "" : ` with ${counted(game.score, "point")}`;
  showStatus(`Game ${number}: ${resultName(game.result)}${points} (${game.board})`);
  byId("replay-body").hidden = false;
  Object.assign(byId("replay-review"), { hidden: !games[run.game].coached, href: `#/review/${run.run}/${number}` });
  byId("place").max = game.moves.length;
  byId("replay-extras").replaceChildren(
    game.commentary ? element("p", {}, `The model says: ${game.commentary}`) : "",
    game.picture ? element("div", { className: "gallery" }, picture(game.picture)) : "");
  log.clear();
  log.add(game.moves);
  goTo(0);
  byId(wasChosen ? "replay" : "run-games").scrollIntoView({ block: wasChosen ? "start" : "nearest" });
}

/** Shows the position in which move `wanted` was chosen; after the last, the end. */
function goTo(wanted) {
  const last = game.moves.length;
  byId("place").value = place = Math.min(Math.max(wanted, 0), last);
  byId("place-text").value = place < last ? `Move ${place + 1} of ${last}` : "The end";
  log.mark(place);
  const position = game.positions[Object.keys(game.positions).findLast((made) => made <= place)];
  if (!position) return board.hide();
  const marked = game.moves[place]?.cells ?? [];
  board.show({ position, answer: position.answer }, marked);
  if (!game.scored && !("answer" in position)) reporting(addChances)(position);
}

async function addChances(position) {
  const text = JSON.stringify(position);
  position.answer = null;
  position.answer = (await upload("analyse", text, { effort: "fast" })).answer;
  goTo(place);
}
