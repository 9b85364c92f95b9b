/** Leads a first-time user from "open your game" to a win or to hints. */
import { address, get, post, reporting } from "./requests.js";
import { byId, element, setText } from "./dom.js";
import { gameName } from "./games.js";
import { startWith } from "./play.js";

const HASH = "#/guide";
const RETRY_MILLISECONDS = 1500;
const CONSENT = "Your desktop will ask to share the screen, perhaps twice. Choose the game's monitor, and turn on “Allow remote interaction” if it is offered.";
const NO_DISPLAY = "Gridsight sees no desktop here, so it can play only its own game.";

let games, lookSeconds, ready;
/** The guide's own search or game: its `mode` and `place`, and then its `game` or its `error`. */
let attempt = null;
let latest = { play: { busy: false }, hints: null };

const button = (id, text, action, className = "") => element("button", { id, className, onclick: reporting(action) }, text);
const radio = (value, text) => element("label", { className: "tick" },
  element("input", { type: "radio", name: "guide-place", value, checked: value === "screen", onchange: show }), text);
const step = (title, ...parts) => element("li", {}, element("h3", {}, title), parts);
const chosenPlace = () => byId("guide").querySelector(":checked").value;

function card() {
  return element("section", { id: "guide", className: "card", hidden: true, ariaLabel: "Guide" },
    element("div", { className: "bar" }, element("h2", {}, "Your first game"), button("guide-close", "Close the guide", close)),
    element("div", { id: "guide-lack", className: "alert", role: "alert", hidden: true },
      element("p", { id: "guide-lack-text" }), button("guide-recheck", "Check again", check)),
    element("ol", {},
      step("1. Open your game",
        element("p", {}, "Any Minesweeper or match-3 game, as a program or in a browser. Get as far as a new board."),
        radio("screen", "It is open on this computer"), radio("bundled", "I have none: use Gridsight's own")),
      step("2. Say who plays",
        element("div", { className: "bar" },
          button("guide-play", "Win it for me", () => begin("play"), "primary"),
          button("guide-watch", "I play, with hints", () => begin("watch"))),
        element("p", { id: "guide-consent", className: "faint" })),
      step("3. Let it look",
        element("p", { id: "guide-status", role: "status" }),
        element("div", { className: "bar" },
          button("guide-resume", "Go on", () => post("play/control", { action: "resume" }), "primary"),
          button("guide-stop", "Stop", stop)))));
}

export async function setUp(known) {
  games = known;
  const about = await get("guide");
  lookSeconds = about.look_seconds;
  document.head.append(element("link", { rel: "stylesheet", href: "guide.css" }));
  byId("play").prepend(card());
  byId("theme").before(button("guide-open", "Guide", open));
  if (about.can_quit) {
    byId("theme").after(button("quit", "Quit", quit));
    byId("offline").textContent = "Gridsight has ended. Open the app to start it again.";
    bePresent();
  }
  if (location.hash === HASH) await open();
}

export function update(play, hints) {
  latest = { play, hints };
  if (attempt?.game && (play.busy || play.game !== attempt.before)) attempt.began = true;
  if (attempt?.began && !play.busy) attempt.outcome ??= outcomeOf(play);
  if (!byId("guide").hidden) show();
}

/** An app with no terminal ends soon after its last tab does. */
function bePresent() {
  new WebSocket(`ws://${location.host}${address("guide/presence")}`).onclose = () => setTimeout(bePresent, RETRY_MILLISECONDS);
}

const quit = () => post("guide/quit");

async function open() {
  location.hash = "/play";
  byId("guide").hidden = false;
  show();
  await check();
}

async function close() {
  byId("guide").hidden = true;
  await endSearch();
  await post("guide/seen");
}

async function check() {
  ready = await get("guide/readiness");
  show();
}

async function endSearch() {
  if (!attempt?.game) attempt = null;
  show();
  await post("guide/cancel");
}

const stop = () => (attempt.game ? post("play/control", { action: "stop" }) : endSearch());

async function begin(mode) {
  const mine = (attempt = { mode, place: chosenPlace() });
  show();
  try {
    const game = mine.place === "bundled" ? Object.keys(games)[0] : (await post("guide/find")).game;
    // A game that is found just as the search is stopped must not be played.
    if (attempt !== mine) return;
    if (!game) throw new Error("The search was ended.");
    const overlay = mode === "watch" && (mine.place === "bundled" || ready.can_draw);
    Object.assign(mine, { game, overlay, before: latest.play.game });
    await startWith({ game, mode, overlay, place: mine.place, games: "", until_win: true, paused: false });
    await post("guide/seen");
  } catch (error) {
    mine.outcome = failure(error.message);
  } finally {
    show();
  }
}

function failure(cause) {
  return { failed: true, text: `${cause} Then try again. “Check”, at the top, tests this computer; the Analyse tab shows what is seen in a screenshot.` };
}

function outcomeOf({ failed, message, ending }) {
  if (failed) return failure(message);
  if (ending?.result === "won") return { text: "Won! Every move and its reason is listed below. For other ways to play, see Settings." };
  if (ending?.result === "finished") return { text: "The game is over. Every move and its reason is listed below." };
  return { text: message || "It has ended." };
}

function progress() {
  const { play, hints } = latest;
  if (!attempt) return "It finds the game by itself, and you can stop it at any time.";
  if (!attempt.game) {
    const hands = attempt.mode === "play" ? ", then let go of the mouse" : "";
    return `Bring the game to the front now, with its whole board in view${hands}. Looking for ${lookSeconds} seconds…`;
  }
  const name = gameName(attempt.game);
  if (attempt.mode === "watch") {
    const where = attempt.overlay ? "Hints show on the game, and their reasons below." : "Hints show below; keep this page beside the game.";
    return hints?.position ? `Following your ${name}. ${where}` : `Opening your ${name}…`;
  }
  if (play.paused) return "Paused. Press “Go on”, bring the game to the front, and let go of the mouse.";
  return attempt.place === "screen" ? `Playing your ${name}. Move the mouse to pause it.` : `Playing ${name}, below.`;
}

function show() {
  const active = Boolean(attempt && !attempt.outcome);
  const onScreen = chosenPlace() === "screen";
  const lack = onScreen && ready && (ready.has_display ? ready.lack : NO_DISPLAY);
  byId("guide-lack").hidden = !lack;
  setText("guide-lack-text", lack || "");
  setText("guide-consent", onScreen && ready?.asks_for_consent ? CONSENT : "");
  for (const id of ["guide-play", "guide-watch"]) byId(id).disabled = !ready || active || latest.play.busy || Boolean(lack);
  byId("guide-stop").hidden = !active;
  byId("guide-resume").hidden = !(active && attempt.began && latest.play.paused);
  setText("guide-status", attempt?.outcome?.text ?? progress());
  byId("guide-status").classList.toggle("failed", Boolean(attempt?.outcome?.failed));
  byId("guide").querySelectorAll("li").forEach((item, index) => (item.ariaCurrent = index === (attempt ? 2 : 0) ? "step" : null));
}
