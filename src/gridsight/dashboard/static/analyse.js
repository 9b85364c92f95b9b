import { reporting, upload } from "./requests.js";
import { Board } from "./board.js";
import { Coach, savePosition } from "./coach.js";
import { gameName, isCoached, viewOf } from "./games.js";
import { byId, element, setText } from "./dom.js";
import { reframed, withSign, withSpecialToggled } from "./edits.js";
import { GameForm } from "./forms.js";
import { Picture } from "./picture.js";
import { capitalised, cellName, percent } from "./words.js";

/** For each side, how a line added there changes the left, top, width and height. */
const SIDES = { left: [-1, 0, 1, 0], top: [0, -1, 0, 1], right: [0, 0, 1, 0], bottom: [0, 0, 0, 1] };
const FIRST_GUESS_OF_ROWS = 9;

const board = new Board(byId("analyse-board"), select);
const coach = new Coach(byId("analyse-coach"), board, () => form.fields.effort.value);
const picture = new Picture(byId("shot"), { onCell: (cell) => board.focus(cell), onBox: markBox });
let form, position, selected;
/** The screenshot in view: its `file`, the `grid` in it, whether a person `marked` that, and the `named` tiles. */
let shot = null;
/** What the Analyse button takes, unless the typed text is newer. */
let latest = null;
let asked = 0;

export function setUp(games) {
  form = new GameForm("analyse-form", games, "solve");
  const showExample = () => (form.fields.typed.placeholder = form.game.typed_example);
  form.fields.game.addEventListener("change", showExample);
  showExample();
  form.fields.typed.oninput = () => (latest = null);
  form.form.addEventListener("change", ({ target }) => {
    if (target.name === "effort") latest?.();
    else if (target.name === "game" && !shot) latest = null;
  });
  form.form.onsubmit = (event) => {
    event.preventDefault();
    if (latest) latest();
    else takeText(form.fields.typed.value);
  };
  byId("file").onchange = ({ target }) => target.files[0] && takeFile(target.files[0]);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer));
  addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  board.table.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const sign = key.toUpperCase();
    if (!ctrlKey && !metaKey && viewOf(position.game).TILES.some(([tile]) => tile === sign)) correct(sign);
  });
  setUpCorrecting();
}

function setUpCorrecting() {
  byId("confirm").onclick = () => amend({});
  byId("save-analysed").onclick = reporting(() => savePosition(position));
  byId("mark").onclick = () => showMarking(!picture.whole);
  byId("columns").onchange = byId("rows").onchange = () => {
    const [width, height] = [byId("columns").valueAsNumber, byId("rows").valueAsNumber];
    if (!byId("columns").reportValidity() || !byId("rows").reportValidity()) return;
    if (shot?.grid) readMarked({ box: shot.grid.box, columns: width, rows: height });
    else resize({ left: 0, top: 0, width, height });
  };
  byId("sides").append(...Object.keys(SIDES).map((side) => element("span", { className: "stepper" }, `${capitalised(side)} `,
    element("button", { ariaLabel: `Remove the ${side} line`, onclick: () => moveSide(side, -1) }, "−"),
    element("button", { ariaLabel: `Add a line at the ${side}`, onclick: () => moveSide(side, 1) }, "+"))));
  byId("teach").onsubmit = (event) => {
    event.preventDefault();
    teach();
  };
}

export async function open() {
  if (!position && !asked && sessionStorage.position) await takeText(sessionStorage.position);
}

function takeTransfer(event, { files }) {
  if (!files.length || event.defaultPrevented) return;
  event.preventDefault();
  location.hash = "/analyse";
  takeFile(files[0]);
}

/** Runs one request at a time as far as the page is concerned: `work` gives what to do, unless a later one has begun. */
const inTurn = reporting(async (work) => {
  const number = ++asked;
  say("Thinking…", "");
  const finish = await work();
  if (number === asked) finish();
});

function solved(source) {
  const query = { game: form.fields.game.value, effort: form.fields.effort.value, name: source.name ?? "" };
  return upload("analyse", source, query)
    .catch(({ message, tentative, other_game: otherGame }) => ({ refusal: message, position: tentative, box: tentative?.box, otherGame }));
}

function takeText(text) {
  latest = () => takeText(text);
  return inTurn(async () => {
    const analysis = await solved(text);
    return () => begin(analysis, null);
  });
}

function takeFile(file, note = "") {
  latest = () => takeFile(file);
  return inTurn(async () => {
    const [analysis, image] = await Promise.all([solved(file), Picture.decode(file)]);
    return () => {
      const grid = analysis.box && { box: analysis.box, columns: analysis.position.width, rows: analysis.position.height };
      begin(analysis, image && { file, image, grid, marked: false, named: new Map() });
      setText("taught", note);
    };
  });
}

function begin(analysis, newShot) {
  [shot, position] = [newShot, null];
  show(analysis);
  select(null);
  byId("analyse-verdict").scrollIntoView({ block: "start" });
}

function say(headline, detail, failed = false) {
  setText("analyse-headline", headline);
  setText("analyse-detail", detail);
  byId("analyse-detail").classList.toggle("failed", failed);
  byId("confirm").hidden = byId("switch-game").hidden = true;
}

function show(analysis) {
  const { answer, fault, refusal, otherGame } = analysis;
  position = analysis.position;
  byId("analysis").hidden = !position && !shot;
  byId("reading").hidden = byId("size").hidden = !position;
  showShot();
  if (answer) coach.show(analysis);
  else coach.hide();
  byId("save-analysed").hidden = !answer || !isCoached(position.game);
  if (!position) return showUnread(refusal, otherGame);
  // A reload must not answer a reading that was refused and that nobody has checked.
  sessionStorage.position = refusal ? "" : JSON.stringify(position);
  const view = viewOf(position.game);
  const shape = board.shape;
  board.show(analysis, view.bestCells(answer));
  if (board.shape !== shape) select(null);
  if (refusal) say("Check this reading", `${refusal} Compare it with the picture, and correct it or confirm it.`, true);
  else if (fault) say("This cannot be", `${capitalised(fault)}.`, true);
  else say(view.headline(analysis), answer.reason + (answer.win ? ` Best play wins ${percent(answer.win)}.` : ""));
  byId("confirm").hidden = !refusal;
  [byId("columns").value, byId("rows").value] = [position.width, position.height];
  const focused = byId("corrections").querySelector(":focus")?.id;
  byId("corrections").replaceChildren(...view.corrections(position, form.games[position.game].choices, amend));
  if (focused) byId(focused)?.focus();
}

function showUnread(refusal, otherGame) {
  const marking = shot ? ` If it shows ${gameName(form.fields.game.value)}, drag a box from corner to corner of its tiles.` : "";
  say("That could not be read", otherGame ? `It looks like ${gameName(otherGame)}. ${refusal}` : refusal + marking, true);
  Object.assign(byId("switch-game"), { hidden: !otherGame, textContent: `Read it as ${gameName(otherGame)}` });
  const again = latest;
  byId("switch-game").onclick = () => {
    form.fields.game.value = otherGame;
    form.fields.game.dispatchEvent(new Event("change", { bubbles: true }));
    again();
  };
}

function showShot() {
  byId("shot-figure").hidden = !shot;
  byId("analysis").classList.toggle("compared", Boolean(shot));
  byId("teach").hidden = !(shot && position && form.games[position.game].teachable);
  byId("teach-it").disabled = !shot?.named.size;
  setText("taught", "");
  picture.show({ image: shot?.image, grid: shot?.grid });
  showMarking(false);
}

function showMarking(whole) {
  picture.show({ whole });
  setText("mark", whole ? "Keep this grid" : "Mark the grid anew");
  byId("mark").hidden = !shot?.grid;
  setText("shot-note", picture.marking ? "Drag from corner to corner of the tiles." : "");
}

function select(cell) {
  selected = cell;
  picture.show({ cell });
  if (cell) coach.ask(cell);
  if (!position) return;
  const { TILES, SPECIALS } = viewOf(position.game);
  const button = (label, onclick) => element("button", { onclick, disabled: !cell }, label);
  setText("correcting", cell ? `${cellName(cell)} is really` : "Click a tile to correct it");
  byId("palette").replaceChildren(
    ...TILES.map(([sign, label]) => button(label, () => correct(sign))),
    ...SPECIALS.map((kind) => button(capitalised(kind), () => amend(withSpecialToggled(position, selected, kind)))));
}

function correct(sign) {
  shot?.named.set(selected.join(), sign);
  amend(withSign(position, selected, sign));
}

function amend(changes) {
  const before = position;
  const text = JSON.stringify((position = { ...position, ...changes }));
  latest = () => amend({});
  return inTurn(async () => {
    const analysis = await solved(text);
    if (analysis.position) return () => show(analysis);
    // A change that is no position at all must not take the board away.
    return () => {
      position = before;
      say("This cannot be", analysis.refusal, true);
    };
  });
}

function moveSide(side, lines) {
  const [left, top, across, down] = SIDES[side].map((step) => step * lines);
  const frame = { left, top, width: position.width + across, height: position.height + down };
  if (!shot?.grid) return resize(frame);
  const named = [...shot.named].map(([cell, sign]) => [cell.split(",").map((at, axis) => at - [left, top][axis]), sign]);
  const kept = named.filter(([[x, y]]) => x >= 0 && y >= 0 && x < frame.width && y < frame.height);
  readMarked({ box: picture.boxOf(left, top, frame.width, frame.height), columns: frame.width, rows: frame.height }, kept);
}

const resize = (frame) => amend(reframed(position, frame, viewOf(position.game).BLANK));

function markBox(box) {
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const pitch = shot.grid ? (shot.grid.box[2] - shot.grid.box[0]) / shot.grid.columns : Math.min(width, height) / FIRST_GUESS_OF_ROWS;
  readMarked({ box, columns: Math.round(width / pitch), rows: Math.round(height / pitch) });
}

const queryFor = ({ box, columns, rows }) => ({ box: box.map(Math.round).join(), columns, rows });

/** Reads the picture again on another grid. `named` is the cells that a person has corrected, with their signs. */
function readMarked(grid, named = [], note = "") {
  const game = position?.game ?? form.fields.game.value;
  return inTurn(async () => {
    const read = await upload("picture/read", shot.file, { game, ...queryFor(grid) }).catch((error) => error);
    if (read instanceof Error) return () => say("That could not be read", read.message, true);
    return () => {
      latest = () => readMarked(grid, named);
      Object.assign(shot, { grid: { box: read.box, columns: read.width, rows: read.height }, marked: true });
      shot.named = new Map(named.map(([cell, sign]) => [cell.join(), sign]));
      const corrected = named.reduce((sofar, [cell, sign]) => withSign(sofar, cell, sign), read);
      show({ position: corrected, refusal: `It is now ${read.width} columns by ${read.height} rows.` });
      setText("taught", note);
    };
  });
}

const teach = reporting(async () => {
  const { file, grid, marked, named } = shot;
  const tiles = [...named].map(([cell, sign]) => `${cell}=${sign}`).join(" ");
  const query = { game: position.game, name: byId("skin").value.trim().replace(/\s+/g, "-"), tiles, ...(marked && queryFor(grid)) };
  const { profile } = await upload("picture/teach", file, query);
  const note = `Saved as ${profile}, and read again with it.`;
  await (marked ? readMarked(grid, [], note) : takeFile(file, note));
});
