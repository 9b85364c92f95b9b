import { get, onSubmit, post, reporting, upload } from "./requests.js";
import { byId, element, setText, table } from "./dom.js";
import { GameForm } from "./forms.js";
import { plot } from "./plot.js";
import { count } from "./words.js";

let form, latest;

function unwanted({ fields, game }) {
  fields.games.placeholder = fields.model.value ? "Usual" : game.bench_games;
  if (!game.advisable) return ["model", "kind"];
  const ofGames = [...game.options.map(({ name }) => name), "games", "with_logic", "seed", "name", "ask_below"];
  return fields.kind.value === "positions" ? ofGames : [];
}

export function setUp(games) {
  form = new GameForm("bench-form", games, "bench", unwanted);
  onSubmit(byId("run"), async () => {
    await post("bench", form.values());
    form.foldIfNarrow();
  });
  byId("cancel").onclick = reporting(() => post("bench/cancel"));
  addEventListener("resize", drawPlot);
}

export async function open() {
  drawPlot();
  const benchmarks = await get("unfinished");
  const button = (label, work) => element("button", { onclick: reporting(({ detail }) => detail > 1 || work()) }, label);
  const rows = benchmarks.map((runs) => [
    runs.map(({ run }) => run).join(" against "),
    runs.map(({ settings }) => element("div", {}, settings)),
    `${count(runs[0].games)} of ${count(runs[0].planned)}`,
    element("div", { className: "bar" },
      button("Resume", () => post("bench", { resume: runs[0].run })),
      button("Dismiss", () => upload("bench/dismiss", "", { run: runs[0].run }).then(open))),
  ]);
  byId("unfinished").replaceChildren(
    element("h2", {}, "Unfinished runs ", element("small", {}, "One that is dismissed keeps the games that it has.")),
    element("div", { className: "scroll" }, table(["Run", "Settings", "Games", ""], rows)));
  byId("unfinished").hidden = !rows.length || Boolean(latest?.busy);
}

export function update(bench, fresh) {
  const { busy, failed, message, progress, settings, summary } = bench;
  const changed = !fresh && !busy && (latest.busy || latest.message !== message);
  latest = bench;
  if (fresh && settings && settings.resume === null) form.restore(settings);
  const done = progress && `${count(progress.done)} of ${count(progress.of)}${progress.text && `: ${progress.text}`}`;
  setText("bench-headline", failed ? "It could not go on" : done ?? (busy ? "Getting ready" : "Ready"));
  setText("bench-detail", (busy && bench.asking_model && `Waiting for the model, on call ${count(bench.model_calls)}…`) || message || "Runs are stored as they go, and show in the Matrix.");
  byId("bench-detail").classList.toggle("failed", failed);
  byId("run").disabled = busy;
  byId("cancel").disabled = !busy;
  byId("bench-progress").hidden = !progress && !busy;
  Object.assign(byId("progress"), { max: progress?.of || 1, value: progress?.done ?? 0 });
  setText("bench-summary", summary);
  drawPlot();
  if (busy) byId("unfinished").hidden = true;
  if (changed) reporting(open)();
}

function drawPlot() {
  const width = byId("plot").clientWidth;
  const drawn = latest?.points.length && width ? [plot(latest.points, latest.progress.of, latest.progress.scored, width)] : [];
  byId("plot").replaceChildren(...drawn);
}
