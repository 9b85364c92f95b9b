const byId = (id) => document.getElementById(id);
const cellName = ([x, y]) => `[${x}, ${y}]`;
const COVERED = ".F?";
const ENDINGS = { won: "You won", lost: "The game is lost" };

/** Takes the board away too: old hints must not pass for current ones. */
export function showMessage(headline, detail) {
  byId("move").textContent = headline;
  byId("reason").textContent = detail;
  byId("summary").textContent = byId("wrong-flags").textContent = "";
  byId("frame").hidden = byId("legend").hidden = true;
}

export function showHints(hints) {
  if (!hints || hints.error) {
    showMessage("Looking for the game", hints ? `${capitalised(hints.error)}.` : "");
    return;
  }
  const { position, answer, wrong_flags: wrongFlags } = hints;
  const verb = answer.strategy === "guess" ? "Best guess:" : "Open";
  const move = answer.best ? `${verb} ${cellName(answer.best)}` : "No move";
  showMessage(ENDINGS[position.state] ?? move, answer.reason);
  const total = position.mines === null ? "mine total unknown" : `${position.mines} mines`;
  byId("summary").textContent = `${position.width}×${position.height}, ${total}`;
  if (wrongFlags.length) {
    byId("wrong-flags").textContent = `Wrong flags: ${wrongFlags.map(cellName).join(", ")}`;
  }
  drawBoard(position, answer);
  byId("frame").hidden = byId("legend").hidden = false;
}

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function drawBoard(position, answer) {
  const names = (cells) => new Set(cells.map(cellName));
  const sets = { safe: names(answer.safe), mines: names(answer.mines), doubt: names(position.doubtful) };
  const board = byId("board");
  board.replaceChildren();
  board.style.setProperty("--columns", position.width + 1);
  const ruler = board.insertRow();
  for (let x = -1; x < position.width; x++) addHeader(ruler, x < 0 ? "" : x);
  position.rows.forEach((signs, y) => {
    const row = board.insertRow();
    addHeader(row, y);
    [...signs].forEach((sign, x) => {
      const name = cellName([x, y]);
      const [className, textContent, meaning] = describe(sign, name, answer.p[y][x], sets);
      const cell = Object.assign(row.insertCell(), { className, textContent });
      cell.title = `${name}: ${meaning}`;
      cell.classList.toggle("flagged", sign === "F");
      cell.classList.toggle("best", answer.best !== null && cellName(answer.best) === name);
      if (className === "chance") cell.style.setProperty("--chance", answer.p[y][x]);
    });
  });
}

function addHeader(row, text) {
  row.appendChild(document.createElement("th")).textContent = text;
}

/** A cell's class, its text, and its meaning in words. */
function describe(sign, name, chance, { safe, mines, doubt }) {
  if (doubt.has(name)) return ["doubt", "~", "could not be read"];
  if (sign === "*" || sign === "X") return ["mine", "✱", "mine"];
  if (!COVERED.includes(sign)) return ["open", sign === "0" ? "" : sign, `open, ${sign}`];
  if (safe.has(name)) return sign === "F" ? ["wrong", "✗", "wrong flag"] : ["safe", "✓", "safe"];
  if (mines.has(name)) return ["mine", "✱", "mine"];
  if (chance === null) return ["chance", "", "hidden"];
  const percent = Math.min(Math.max(Math.round(100 * chance), 1), 99);
  return ["chance", percent, `${percent}% chance of a mine`];
}
