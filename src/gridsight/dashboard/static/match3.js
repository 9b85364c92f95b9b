import { byId, cellName, drawBoard, showMessage } from "./page.js";

const MARKS = { flame: "▲", star: "✦", multiplier: "×" };

export function showHints({ position, answer }) {
  const swap = answer.best?.map(cellName) ?? [];
  showMessage(swap.length ? `Swap ${swap.join(" with ")}` : "No move", answer.reason);
  byId("summary").textContent = `${position.width}×${position.height}, ${position.rules} rules`;
  drawBoard(position, (cell, sign, x, y) => {
    const special = position.specials.find((gem) => gem.x === x && gem.y === y);
    cell.className = sign === "?" ? "doubt" : "gem";
    cell.dataset.kind = sign;
    cell.textContent = sign + (MARKS[special?.kind] ?? "");
    cell.title = [cellName([x, y]), special?.kind, special?.value].filter(Boolean).join(" ");
    cell.classList.toggle("best", swap.includes(cellName([x, y])));
  });
}
