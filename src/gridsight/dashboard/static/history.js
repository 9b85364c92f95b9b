import { address, get, reporting, upload } from "./requests.js";
import { Board } from "./board.js";
import { byId, element, setText, table } from "./dom.js";
import { Log } from "./log.js";
import { capitalised, count } from "./words.js";

const GAMES_IN_A_PAGE = 100;

const board = new Board(byId("replay-board"));
const log = new Log(byId("replay-log"), board, goTo);
let game, games;
let place = 0;

export function setUp(known) {
  games = known;
  byId("export").href = address("export");
  byId("back").onclick = () => goTo(place - 1);
  byId("forward").onclick = () => goTo(place + 1);
  byId("place").oninput = ({ target }) => goTo(Number(target.value));
}

export async function open(runText, gameText) {
  const [runs, wins] = await Promise.all([get("runs"), get("wins")]);
  const run = runs.find((each) => each.run === Number(runText));
  const number = Math.max(parseInt(gameText) || 1, 1);
  showRuns(runs, run);
  byId("wins").hidden = !wins.length;
  byId("wins").replaceChildren(element("h2", {}, "Latest wins"), element("div", { className: "gallery" }, wins.map(picture)));
  byId("run-games").hidden = !run;
  byId("replay").hidden = true;
  if (run && (await showGames(run, number))) await showGame(run, number);
}

function picture(name) {
  const src = address(`wins/${encodeURIComponent(name)}`);
  return element("div", { className: "own" }, element("img", { src, alt: "A won game", title: name, loading: "lazy" }));
}

function showRuns(runs, chosen) {
  const rows = runs.map((run) => [
    element("a", { href: `#/history/${run.run}`, ariaCurrent: run === chosen || null }, `Run ${run.run}`),
    run.started.slice(0, 10), run.kind, run.settings, `${count(run.games)}${run.finished ? "" : " so far"}`, run.result,
  ]);
  const sheet = table(["Run", "Date", "Kind", "Settings", "Games", "Result, with its 95% interval"], rows);
  byId("runs").replaceChildren(runs.length ? sheet : element("p", { className: "empty" }, "Nothing is stored yet."));
}

async function showGames(run, number) {
  const first = number - 1 - ((number - 1) % GAMES_IN_A_PAGE);
  const page = await get(`runs/${run.run}/games`, { first });
  const link = (to, className, text) =>
    element("a", { href: `#/history/${run.run}/${to}`, className, ariaCurrent: to === number || null }, text);
  const marks = { won: "✓", lost: "✗", stopped: "■" };
  const jump = element("input", { type: "number", min: 1, value: number });
  jump.onchange = () => (location.hash = `/history/${run.run}/${jump.value}`);
  byId("run-games").replaceChildren(
    element("h2", {}, `Games of run ${run.run} `, element("a", { href: address("export", { run: run.run }), download: "" }, "Export as CSV")),
    element("div", { className: "chips" },
      first > 0 && link(first, "", "Earlier"),
      page.map((each) => link(each.number, each.result, `${each.number} ${marks[each.result] ?? `· ${each.score === null ? "?" : count(each.score)}`}`)),
      first + GAMES_IN_A_PAGE < run.games && link(first + GAMES_IN_A_PAGE + 1, "", "Later")),
    run.games > GAMES_IN_A_PAGE ? element("label", { className: "tick" }, "Go to game ", jump) : "");
  return page.length > 0;
}

async function showGame(run, number) {
  game = { ...(await get(`runs/${run.run}/games/${number}`)), scored: games[run.game].scored };
  const points = game.score === null ? "" : ` with ${count(game.score)} points`;
  setText("replay-title", `Game ${number}: ${capitalised(game.result)}${points} (${game.board})`);
  byId("replay").hidden = false;
  byId("place").max = game.moves.length;
  byId("replay-extras").replaceChildren(
    game.commentary ? element("p", {}, `The model says: ${game.commentary}`) : "",
    game.picture ? element("div", { className: "gallery" }, picture(game.picture)) : "");
  log.clear();
  log.add(game.moves);
  goTo(0);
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
