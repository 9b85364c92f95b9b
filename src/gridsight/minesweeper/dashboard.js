/** Draws Minesweeper in the dashboard, whose plain-board.js describes these exports. */
import { element } from "/dom.js";
import { cellName } from "/words.js";

const COVERED = ".F?";
const ENDINGS = { won: "The game is won", lost: "The game is lost" };

export const LEGEND = [
  ["move", "", "the move"], ["safe", "✓", "safe"], ["mine", "✱", "mine"], ["chance", "20", "% chance of a mine"],
  ["wrong", "✗", "wrong flag", true], ["mine", "✹", "exploded", true], ["doubt", "~", "in doubt", true],
];

export const BLANK = ".";

export const TILES = [[".", "Hidden"], ["F", "Flag"], ...[..."012345678"].map((digit) => [digit, digit]), ["*", "Mine"], ["X", "Exploded"]];

export function headline({ position, answer, wrong_flags: wrongFlags = [] }) {
  const move = answer.best ? `${answer.confidence < 1 ? "Best guess:" : "Open"} ${cellName(answer.best)}` : "No move";
  const flags = wrongFlags.length ? `. Wrong flags: ${wrongFlags.map(cellName).join(", ")}` : "";
  return ENDINGS[position.state] ?? move + flags;
}

export function describer(position, answer) {
  const names = (cells = []) => new Set(cells.map(cellName));
  const [safe, mines, doubtful] = [answer?.safe, answer?.mines, position.doubtful].map(names);
  const cell = (kind, text, meaning) => ({ kind, text, meaning });
  return (sign, x, y) => {
    const [name, chance] = [cellName([x, y]), answer?.p[y][x] ?? null];
    const flagged = sign === "F" ? ", flagged" : "";
    if (doubtful.has(name)) return cell("doubt", `${/[1-8F]/.test(sign) ? sign : ""}~`, "could not be read");
    if (sign === "*") return cell("mine", "✱", "mine");
    if (sign === "X") return cell("mine", "✹", "exploded, or shown as a wrong flag");
    if (!COVERED.includes(sign)) return cell("open", sign === "0" ? "" : sign, `open, ${sign}`);
    if (safe.has(name)) return flagged ? cell("wrong", "✗", "wrong flag") : cell("safe", "✓", "safe");
    if (mines.has(name)) return cell("mine", "✱", `mine${flagged}`);
    if (chance === null) return { ...cell("chance", flagged && "⚑", `hidden${flagged}`), chance: 0 };
    const percent = Math.min(Math.max(Math.round(100 * chance), 1), 99);
    return { ...cell("chance", percent, `${percent}% chance of a mine${flagged}`), chance };
  };
}

export function corrections({ mines, mines_assumed: assumed }, choices, amend) {
  // An assumed total is only a placeholder, so that typing the same number states it.
  const total = element("input", {
    id: "total", type: "number", min: 0, value: assumed ? "" : mines ?? "", placeholder: assumed ? `${mines} assumed` : "Unknown",
    onchange: () => amend({ mines: total.value === "" ? null : Number(total.value), mines_assumed: false }),
  });
  return [element("label", { className: "tick" }, "Mines in all ", total)];
}
