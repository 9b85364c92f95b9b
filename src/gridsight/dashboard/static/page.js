export const byId = (id) => document.getElementById(id);
export const cellName = ([x, y]) => `[${x}, ${y}]`;

/** Takes the board away too: old hints must not pass for current ones. */
export function showMessage(headline, detail) {
  byId("move").textContent = headline;
  byId("reason").textContent = detail;
  byId("summary").textContent = byId("wrong-flags").textContent = "";
  byId("frame").hidden = byId("legend").hidden = true;
}

/** `fill` is given each table cell, its sign and its place. */
export function drawBoard(position, fill) {
  const board = byId("board");
  board.replaceChildren();
  board.style.setProperty("--columns", position.width + 1);
  const ruler = board.insertRow();
  for (let x = -1; x < position.width; x++) addHeader(ruler, x < 0 ? "" : x);
  position.rows.forEach((signs, y) => {
    const row = board.insertRow();
    addHeader(row, y);
    [...signs].forEach((sign, x) => fill(row.insertCell(), sign, x, y));
  });
  byId("frame").hidden = false;
}

function addHeader(row, text) {
  row.appendChild(document.createElement("th")).textContent = text;
}
