import { showHints, showMessage } from "./hints.js";

const RETRY_MILLISECONDS = 1500;

function connect() {
  const socket = new WebSocket(`ws://${location.host}/api/events${location.search}`);
  socket.addEventListener("message", ({ data }) => showHints(JSON.parse(data).hints));
  socket.addEventListener("close", () => {
    showMessage("Not connected", "Run gridsight watch, and open the address that it prints.");
    setTimeout(connect, RETRY_MILLISECONDS);
  });
}

connect();
