/** Draws match-3 in the dashboard, whose plain-board.js describes these exports. */
import { element } from "/dom.js";
import { cellName } from "/words.js";

const MARKS = { flame: "▲", star: "✦", multiplier: "×", row: "↔", column: "↕", bomb: "●", locked: "⊘" };
const NOT_GEMS = { "?": "doubt", "-": "hole", "#": "blocker" };

export const LEGEND = [
  ["move", "", "the swap"], ...Object.entries(MARKS).map(([kind, mark]) => ["gem", mark, kind]),
  ["gem", "H", "hypercube"], ["doubt", "?", "moving"], ["hole", "-", "hole"], ["blocker", "#", "blocker"],
];

export const TILES = [..."ROYGBPWCH?-#"].map((sign) => [sign, sign]);
export const SPECIALS = Object.keys(MARKS);

export const headline = ({ answer }) => (answer.best ? `Swap ${answer.best.map(cellName).join(" with ")}` : "No move");

export function describer({ specials }) {
  return (sign, x, y) => {
    const kind = NOT_GEMS[sign] ?? "gem";
    if (kind === "hole" || kind === "blocker") return { kind, text: sign, meaning: kind };
    const here = specials.filter((gem) => gem.x === x && gem.y === y);
    const marks = here.map((gem) => (gem.value ? `×${gem.value}` : MARKS[gem.kind] ?? ""));
    const meaning = [sign, ...here.flatMap((gem) => [gem.kind, gem.value])].filter(Boolean).join(" ");
    return { kind, text: sign + marks.join(""), meaning };
  };
}

export function corrections({ rules }, choices, amend) {
  const options = choices.rules.map((name) => new Option(name, name, false, name === rules));
  const list = element("select", { id: "rules", onchange: () => amend({ rules: list.value }) }, options);
  return [element("label", { className: "tick" }, "Rules ", list)];
}
