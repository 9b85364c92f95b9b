import { address, get, onSubmit, post, reporting } from "./requests.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { viewOf } from "./games.js";
import { byId, element, figures, fillOptions, setText } from "./dom.js";
import { GameForm } from "./forms.js";
import { exchange, Log } from "./log.js";
import { capitalised, count, counted, moveName, percent, resultName } from "./words.js";

const DELAYS = [2, 1, 0.5, 0.25, 0.1, 0.03, 0];
const WATCHABLE_DELAY = 0.1;
const USUAL_WAIT = 60;
const PLACE_LABELS = {
  window: "Part of its title", region: "Left, top, right, bottom", url: "Its address", cdp: "Its debugging address",
};
const ONLY_FOR_THE_BOT = ["games", "name", "until_win", "show_browser", "paused", "model"];
const ONLY_FOR_A_PERSON = ["hints", "overlay"];

const board = new Board(byId("play-board"), (cell) => coach.ask(cell));
const coach = new Coach(byId("play-coach"), board);
const log = new Log(byId("play-log"), board);
const frame = byId("frame");
let form, latest, shownFrame, shownEnding;

function unwanted({ fields, game }) {
  const [place, mode] = [fields.place.value, fields.mode.value];
  setText("where-label", PLACE_LABELS[place] ?? "");
  return [
    !(place in PLACE_LABELS) && "where",
    game.options.filter(({ places, commands }) => !places.includes(place) || !commands.includes(mode)).map(({ name }) => name),
    !["bundled", "simulator"].includes(place) && "seed",
    !["bundled", "url"].includes(place) && "show_browser",
    game.scored && "until_win",
    !game.advisable && ["ask_below", "follow_model"],
    mode === "watch" ? ONLY_FOR_THE_BOT : ONLY_FOR_A_PERSON,
  ].flat();
}

export function setUp(games) {
  const command = (action) => reporting(() => post("play/control", { action }))();
  const usualSpeed = () => showSpeed(form.game.defaults.delay ?? (form.game.scored ? 0 : WATCHABLE_DELAY));
  form = new GameForm("play-form", games, "play", unwanted);
  usualSpeed();
  form.fields.game.addEventListener("change", usualSpeed);
  const listWindows = async () => fillOptions(byId("windows"), form.fields.place.value === "window" ? await get("windows") : []);
  form.fields.place.addEventListener("change", reporting(listWindows));
  for (const each of [form.fields.where, window]) each.addEventListener("focus", () => listWindows().catch(() => {}));
  form.form.addEventListener("change", () => latest && showControls(latest));
  onSubmit(byId("start"), start);
  for (const action of ["step", "stop", "yes", "no", "more"]) byId(action).onclick = () => command(action);
  byId("pause").onclick = () => command(latest.paused ? "resume" : "pause");
  byId("speed").oninput = reporting(({ target }) => {
    showSpeed(DELAYS[target.value]);
    return post("play/control", { delay: DELAYS[target.value] });
  });
  frame.onload = frame.onerror = document.onvisibilitychange = loadFrame;
}

const start = () => post("play", { ...form.values(), delay: DELAYS[byId("speed").value] });

/** Starts as if these were chosen in the form, over the game's defaults. */
export function startWith({ game, ...chosen }) {
  form.fields.game.value = game;
  form.fields.game.dispatchEvent(new Event("change", { bubbles: true }));
  form.fill(chosen);
  return start();
}

export const open = loadFrame;

export function update(play, hints, fresh) {
  const before = fresh ? null : latest;
  latest = play;
  if (play.settings && (fresh || (play.busy && !before.busy))) form.restore(play.settings);
  if (play.busy && !before?.busy) form.fold();
  if (play.failed && before?.busy) form.fold(false);
  if (play.busy && !play.stopping && play.delay !== before?.delay) showSpeed(play.delay);
  if (play.game !== before?.game) log.clear();
  log.add(play.log);
  log.trim();
  const watching = play.settings?.mode === "watch";
  byId("live").hidden = watching || play.settings?.place === "simulator";
  byId("play-moves").hidden = byId("totals").hidden = watching;
  showControls(play);
  if (play.question && !before?.question) byId("no").focus();
  byId("more").hidden = !hints?.nudge;
  Object.assign(byId("to-review"), { hidden: !play.kept, href: `#/review/${play.kept?.join("/")}` });
  if (hints?.position) coach.show(hints);
  else coach.hide();
  if (hints) showHints(hints);
  else showPlay(play);
  loadFrame();
}

/** Old hints must not pass for current ones. */
export function disconnected() {
  coach.hide();
  board.hide();
  say("Not connected", "");
}

function say(headline, detail, failed = false) {
  setText("play-headline", headline);
  setText("play-detail", detail);
  byId("play-detail").classList.toggle("failed", failed);
}

function showSpeed(delay) {
  byId("speed").value = DELAYS.findIndex((step) => step <= delay);
  byId("speed-text").value = byId("speed").ariaValueText = delay ? `${delay} s a move` : "Full";
}

function showControls({ busy, paused, stopping, question, totals, settings, model_calls: calls }) {
  const watching = (busy ? settings.mode : form.fields.mode.value) === "watch";
  for (const id of ["pause", "step", "speed-field"]) byId(id).hidden = watching;
  byId("start").disabled = busy;
  byId("stop").disabled = !busy;
  byId("pause").disabled = !busy || stopping;
  byId("step").disabled = !busy || !paused || stopping;
  setText("pause", busy && paused && !stopping ? "Resume" : "Pause");
  byId("question").hidden = !question;
  setText("question-text", question ?? "");
  const { games = 0, wins, scores, points, moves = 0 } = totals;
  const result = form.games[latest.settings?.game]?.scored
    ? ["Mean score", scores ? count(points / scores) : "–"]
    : ["Win rate", games ? percent(wins / games, 0) : "–"];
  byId("totals").replaceChildren(...figures([["Games", count(games)], result, ["Moves", count(moves)], ["Model calls", count(calls)]]));
}

function showHints(hints) {
  if (!hints.position) {
    board.hide();
    return say("Looking for the game", `${capitalised(hints.error)}.`);
  }
  const view = viewOf(hints.position.game);
  board.show(hints, view.bestCells(hints.answer));
  board.point(hints.look_at ?? []);
  if (hints.nudge) say(hints.nudge, "");
  else say(view.headline(hints), hints.answer.reason);
}

function showPlay({ board: seen, busy, paused, stopping, ending, message, failed, settings, asking_model: asking, unseen_moves: unseen }) {
  const move = log.moves.at(-1);
  board.point([]);
  if (seen) board.show(seen, move?.cells ?? []);
  else board.hide();
  byId("play-detail").ariaLive = busy && !paused && !message ? "off" : "polite";
  const behind = unseen && !busy ? ` The board is as it was before the last ${unseen > 1 ? `${unseen} moves` : "move"}.` : "";
  if (failed) say("It could not go on", message, true);
  else if (busy && asking) say("Waiting for the model…", `${settings.model} has up to ${settings.model_timeout ?? USUAL_WAIT} s to answer.`);
  else if (ending) say(endingText(ending), (message || (ending.result === "lost" ? move?.reason : "")) + behind);
  else if (!busy) say("Ready", settings ? message : "Press Start, and it plays the bundled game.");
  else say(`${paused && !stopping ? "Paused. " : ""}${move ? moveName(move) : "Getting ready"}`, message || (move?.reason ?? ""));
  showCommentary(ending?.commentary);
}

function endingText({ result, score, moves, seconds }) {
  const points = score === null ? "" : ` with ${counted(score, "point")}`;
  return `${resultName(result)}${points}, in ${counted(moves, "move")} and ${seconds.toFixed(1)} s`;
}

function showCommentary(commentary) {
  byId("play-commentary").hidden = !commentary;
  if (!commentary || shownEnding === (shownEnding = latest.game)) return;
  const words = commentary.verdict === "answered" ? commentary.reply : "The model wrote nothing of use.";
  byId("play-commentary").replaceChildren(element("h2", {}, "Commentary"), element("p", {}, words), exchange(commentary));
}

/** One at a time, and none while out of sight: the bot takes frames only while they are fetched. */
function loadFrame() {
  if (!latest) return;
  frame.parentElement.hidden = latest.frame === null || !frame.naturalWidth;
  const wanted = latest.frame !== null && latest.frame !== shownFrame;
  if (wanted && frame.complete && !document.hidden && !byId("play").hidden) {
    frame.src = address("frame", { serial: (shownFrame = latest.frame) });
  }
}
