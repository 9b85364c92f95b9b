import { byId, cellName, drawBoard, showMessage } from "./page.js";

const COVERED = ".F?";
const ENDINGS = { won: "You won", lost: "The game is lost" };

export function showHints({ position, answer, wrong_flags: wrongFlags }) {
  const verb = answer.strategy === "guess" ? "Best guess:" : "Open";
  const move = answer.best ? `${verb} ${cellName(answer.best)}` : "No move";
  showMessage(ENDINGS[position.state] ?? move, answer.reason);
  const total = position.mines === null ? "mine total unknown" : `${position.mines} mines`;
  byId("summary").textContent = `${position.width}×${position.height}, ${total}`;
  if (wrongFlags.length) {
    byId("wrong-flags").textContent = `Wrong flags: ${wrongFlags.map(cellName).join(", ")}`;
  }
  drawHints(position, answer);
  byId("legend").hidden = false;
}

function drawHints(position, answer) {
  const names = (cells) => new Set(cells.map(cellName));
  const sets = { safe: names(answer.safe), mines: names(answer.mines), doubt: names(position.doubtful) };
  drawBoard(position, (cell, sign, x, y) => {
    const name = cellName([x, y]);
    const [className, textContent, meaning] = describe(sign, name, answer.p[y][x], sets);
    Object.assign(cell, { className, textContent, title: `${name}: ${meaning}` });
    cell.classList.toggle("flagged", sign === "F");
    cell.classList.toggle("best", answer.best !== null && cellName(answer.best) === name);
    if (className === "chance") cell.style.setProperty("--chance", answer.p[y][x]);
  });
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
