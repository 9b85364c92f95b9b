import * as analyse from "./analyse.js";
import { address, get, reporting } from "./requests.js";
import * as benchmark from "./benchmark.js";
import { setUpCheckup } from "./checkup.js";
import { byId } from "./dom.js";
import { loadGames } from "./games.js";
import * as guide from "./guide.js";
import * as history from "./history.js";
import * as matrix from "./matrix.js";
import * as play from "./play.js";
import * as review from "./review.js";

const RETRY_MILLISECONDS = 1500;
const PANELS = { play, analyse, review, benchmark, matrix, history };
const NAMES = Object.keys(PANELS);

/** The address holds the open tab and what is open in it, so a reload or a link restores both. */
async function showPanel() {
  const [wanted, ...path] = location.hash.slice(2).split("/");
  const open = NAMES.includes(wanted) ? wanted : "play";
  for (const name of NAMES) {
    byId(name).hidden = name !== open;
    Object.assign(byId(`tab-${name}`), { ariaSelected: name === open, tabIndex: name === open ? 0 : -1 });
  }
  await PANELS[open].open?.(...path);
}

function setUpTabs() {
  NAMES.forEach((name, index) => {
    const tab = byId(`tab-${name}`);
    tab.onclick = () => (location.hash = `/${name}`);
    tab.onkeydown = ({ key }) => {
      const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
      if (next === undefined) return;
      const other = byId(`tab-${NAMES.at(next % NAMES.length)}`);
      other.focus();
      other.click();
    };
  });
  addEventListener("hashchange", reporting(showPanel));
}

function setUpTheme() {
  const choice = byId("theme");
  choice.onchange = () => (document.documentElement.style.colorScheme = localStorage.theme = choice.value);
  choice.value = localStorage.theme ?? "";
  choice.onchange();
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}${address("events")}`);
  let fresh = true;
  socket.onmessage = ({ data }) => {
    const state = JSON.parse(data);
    byId("offline").hidden = true;
    play.update(state.play, state.hints, fresh);
    guide.update(state.play, state.hints);
    benchmark.update(state.bench, fresh);
    fresh = false;
  };
  socket.onclose = () => {
    byId("offline").hidden = false;
    play.disconnected();
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

setUpTheme();
setUpTabs();
setUpCheckup();
reporting(async () => {
  const games = await get("choices").finally(() => byId("loading").remove());
  await loadGames(games);
  for (const panel of Object.values(PANELS)) panel.setUp?.(games);
  await guide.setUp(games);
  connect();
  await showPanel();
})();
