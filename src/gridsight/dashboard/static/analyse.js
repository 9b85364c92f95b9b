import { reporting, upload } from "./requests.js";
import { Board } from "./board.js";
import { viewOf } from "./games.js";
import { byId, element, setText } from "./dom.js";
import { GameForm } from "./forms.js";
import { capitalised, cellName, percent } from "./words.js";

const board = new Board(byId("analyse-board"), select);
let form, position, selected;
let asked = 0;

export function setUp(games) {
  form = new GameForm("analyse-form", games, "solve");
  const showExample = () => (form.fields.typed.placeholder = form.game.typed_example);
  form.fields.game.addEventListener("change", showExample);
  showExample();
  form.form.onsubmit = (event) => {
    event.preventDefault();
    analyse(form.fields.typed.value);
  };
  byId("file").onchange = ({ target }) => target.files[0] && analyse(target.files[0]);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => takeFile(event, event.dataTransfer));
  addEventListener("paste", (event) => takeFile(event, event.clipboardData));
  board.table.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const sign = key.toUpperCase();
    if (!ctrlKey && !metaKey && viewOf(position.game).TILES.some(([tile]) => tile === sign)) correct(sign);
  });
}

export async function open() {
  if (!position && !asked && sessionStorage.position) await analyse(sessionStorage.position);
}

function takeFile(event, { files }) {
  if (!files.length) return;
  event.preventDefault();
  location.hash = "/analyse";
  analyse(files[0]);
}

const analyse = reporting(async (source) => {
  const number = ++asked;
  const query = { game: form.fields.game.value, effort: form.fields.effort.value, name: source.name ?? "" };
  say("Thinking…", "");
  const analysis = await upload("analyse", source, query)
    .catch((error) => ({ refusal: error.message, position: error.tentative }));
  if (number === asked) show(analysis);
});

function say(headline, detail, failed = false) {
  setText("analyse-headline", headline);
  setText("analyse-detail", detail);
  byId("analyse-detail").classList.toggle("failed", failed);
}

function show(analysis) {
  const { answer, fault, refusal } = analysis;
  byId("analysis").hidden = !analysis.position;
  if (!analysis.position) return say("That could not be read", refusal, true);
  position = analysis.position;
  // A reload must not answer a reading that was refused and that nobody has checked.
  sessionStorage.position = refusal ? "" : JSON.stringify(position);
  const view = viewOf(position.game);
  const shape = board.shape;
  board.show(analysis, view.bestCells(answer));
  if (board.shape !== shape) select(null);
  if (refusal) say("Check this reading", `${refusal} Correct or confirm a tile to get a move.`, true);
  else if (fault) say("This cannot be", `${capitalised(fault)}.`, true);
  else say(view.headline(analysis), answer.reason + (answer.win ? ` Best play wins ${percent(answer.win)}.` : ""));
  const focused = byId("corrections").querySelector(":focus")?.id;
  byId("corrections").replaceChildren(...view.corrections(position, form.games[position.game].choices, amend));
  if (focused) byId(focused)?.focus();
}

function select(cell) {
  selected = cell;
  const { TILES, SPECIALS } = viewOf(position.game);
  const button = (label, onclick) => element("button", { onclick, disabled: !cell }, label);
  setText("correcting", cell ? `Choose or type what ${cellName(cell)} is.` : "Click a tile to correct it.");
  byId("palette").replaceChildren(
    ...TILES.map(([sign, label]) => button(label, () => correct(sign))),
    ...SPECIALS.map((kind) => button(capitalised(kind), () => toggleSpecial(kind))));
}

const isSelected = (x, y) => x === selected[0] && y === selected[1];

function correct(sign) {
  amend({
    rows: position.rows.map((row, y) => [...row].map((old, x) => (isSelected(x, y) ? sign : old)).join("")),
    doubtful: position.doubtful?.filter(([x, y]) => !isSelected(x, y)),
    specials: position.specials?.filter(({ x, y }) => !isSelected(x, y)),
  });
}

function toggleSpecial(kind) {
  const had = position.specials.some((gem) => isSelected(gem.x, gem.y) && gem.kind === kind);
  // A lock goes over any other special.
  const stays = (gem) => (gem.kind === "locked") !== (kind === "locked");
  const others = position.specials.filter((gem) => !isSelected(gem.x, gem.y) || stays(gem));
  amend({ specials: had ? others : [...others, { x: selected[0], y: selected[1], kind }] });
}

async function amend(changes) {
  const before = position;
  await analyse(JSON.stringify((position = { ...position, ...changes })));
  // A change that is no position at all must not take the board away.
  if (byId("analysis").hidden) [position, byId("analysis").hidden] = [before, false];
}
