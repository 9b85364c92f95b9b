import * as match3 from "./match3.js";
import * as minesweeper from "./minesweeper.js";
import { showMessage } from "./page.js";

const RETRY_MILLISECONDS = 1500;
const VIEWS = { minesweeper, match3 };

function showHints(hints) {
  if (hints?.position) VIEWS[hints.position.game].showHints(hints);
  else showMessage("Looking for the game", hints ? `${hints.error[0].toUpperCase()}${hints.error.slice(1)}.` : "");
}

function connect() {
  const socket = new WebSocket(`ws://${location.host}/api/events${location.search}`);
  socket.addEventListener("message", ({ data }) => showHints(JSON.parse(data).hints));
  socket.addEventListener("close", () => {
    showMessage("Not connected", "Run gridsight watch, and open the address that it prints.");
    setTimeout(connect, RETRY_MILLISECONDS);
  });
}

connect();
