import { byId, element, table } from "./dom.js";
import { post } from "./requests.js";

const RESULTS = { ok: "✓ Fine", absent: "– Optional", missing: "✗ Missing" };

async function run(dialog, report) {
  dialog.showModal();
  report.replaceChildren("Checking… Keep your hand off the mouse. A browser window will open for a moment.");
  try {
    const checks = await post("checkup");
    const missing = checks.filter(({ status }) => status === "missing").map(({ check }) => check);
    report.replaceChildren(
      element("p", {}, missing.length ? `To mend: ${missing.join(", ")}.` : "All that Gridsight needs is here."),
      table(["Check", "Result", "Detail"], checks.map(({ check, status, detail }) => [check, RESULTS[status], detail])),
    );
  } catch (error) {
    report.replaceChildren(error.message);
  }
}

export function setUpCheckup() {
  const report = element("div", { role: "status" });
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  const dialog = element("dialog", { id: "checkup" }, element("h2", {}, "This computer"), report, close);
  dialog.ariaLabel = "This computer";
  const open = element("button", { id: "check-machine", title: "Check this computer" }, "Check");
  open.onclick = async () => {
    open.disabled = true;
    await run(dialog, report);
    open.disabled = false;
  };
  byId("theme").before(open);
  document.body.append(dialog);
}
