import { get } from "./requests.js";
import { byId, element, table } from "./dom.js";
import { gameName } from "./games.js";
import { count, counted, percent, signed, span } from "./words.js";

const unique = (values) => [...new Set(values)];
const line = (className, text) => element("div", { className }, text);
const points = (share) => (100 * share).toFixed(1);

function card(title, note, sheet) {
  return element("div", { className: "card" },
    element("h2", {}, title), element("p", { className: "faint" }, note),
    sheet && element("div", { className: "scroll", tabIndex: 0 }, sheet));
}

export async function open() {
  const { cells, experiments } = await get("matrix");
  const cards = unique(cells.map((cell) => cell.game)).map((game) => gameCard(game, cells.filter((cell) => cell.game === game)));
  if (!cards.length) cards.push(card("No benchmarks yet", "Run one in the Benchmark tab."));
  byId("matrix").replaceChildren(...cards, ...experimentCards(experiments));
}

function gameCard(game, cells) {
  const logicFirst = cells.toSorted((one, other) => other.is_logic_alone - one.is_logic_alone);
  const columns = unique(logicFirst.map((cell) => cell.column));
  const rows = unique(cells.map((cell) => cell.row)).map((row) =>
    [row, ...columns.map((column) => runCell(cells.find((cell) => cell.row === row && cell.column === column)))]);
  const note = "The longest run of each kind, with its 95% interval. A difference is from logic alone, on the same boards.";
  return card(gameName(game), note, table(["Level", ...columns], rows));
}

function runCell(run) {
  if (!run) return "–";
  const write = run.scored ? count : percent;
  const [calls, failures] = [counted(run.model_calls, "model call"), run.model_failures];
  if (failures && failures === run.model_calls) {
    return [element("a", { className: "big", href: `#/history/${run.run}` }, "No result"), line("failed", `${calls}, and none was of use`)];
  }
  return [
    element("a", { className: "big", href: `#/history/${run.run}` }, write(run.scored ? run.mean_score : run.win_rate)),
    line("faint", `${span(run.interval, write)}, n = ${count(run.games)}`),
    run.model_calls > 0 && line(failures ? "failed" : "faint", failures ? `${calls}, ${count(failures)} of no use` : calls),
    difference(run),
  ];
}

function difference({ versus, scored, is_logic_alone: isLogicAlone }) {
  if (!versus) return line("faint", isLogicAlone ? "logic alone" : "logic alone has not played these boards");
  const write = (value) => signed(value, scored ? count : points);
  const ours = versus.better === versus.runs[0];
  const [className, mark] = versus.better === null ? ["", "Not yet decided:"] : ours ? ["better", "▲"] : ["worse", "▼"];
  const amount = `${write(versus.difference)}${scored ? "" : " points"}`;
  const rival = element("a", { href: `#/history/${versus.runs[1]}` }, `run ${versus.runs[1]}`);
  return element("div", { className }, `${mark} ${amount} (${span(versus.interval, write)}) against `, rival, `, n = ${count(versus.games)}`);
}

function figure({ value, interval, n }) {
  if (value === null) return "–";
  return [line("big", percent(value)), line("faint", `${span(interval, percent)}, n\u00a0=\u00a0${n}`)];
}

const GUESSES = {
  note: "The chance of winning that a valid pick gives up against the best move, or against the solver's where it was played out. Less is better.",
  score: "pick_gives_up",
  baselines: "baselines",
  columns: { "As played, less the solver": "against_solver", Valid: "valid", Agreed: "agreed" },
};
const DEDUCTIONS = {
  note: "The positions in which the pick was provably safe. More is better.",
  score: "solved",
  baselines: "baselines_solved",
  columns: { Valid: "valid" },
};

/** Each set of positions has a card, since scores on different sets do not compare. */
function experimentCards(experiments) {
  const title = "Advice, position by position";
  if (!experiments.length) return [card(title, "Score a model in the Benchmark tab.")];
  return unique(experiments.map((each) => each.set)).map((set) =>
    experimentCard(`${title}: ${set}`, experiments.filter((each) => each.set === set)));
}

function experimentCard(title, experiments) {
  const longest = experiments.reduce((best, each) => (each.positions >= best.positions ? each : best));
  const { note, score, baselines, columns } = longest.task === "deductions" ? DEDUCTIONS : GUESSES;
  const [levels, keys] = [Object.keys(longest.levels), Object.values(columns)];
  const row = (name, experiment, pick, rest) =>
    [name, ...[experiment, ...levels.map((level) => experiment.levels[level])].map((part) => (part ? figure(pick(part)) : "–")), ...rest];
  const tokens = (each) => (each.prompt_tokens === null ? "" : `${count(each.prompt_tokens)} + ${count(each.reply_tokens ?? 0)} tokens`);
  const rows = [
    ...experiments.map((each) => row(each.picked_by, each, (part) => part[score], [
      ...keys.map((key) => figure(each[key])),
      [line("", `${each.median_seconds.toFixed(2)} s`), line("faint", tokens(each))],
    ])),
    ...Object.keys(longest[baselines]).map((way) => row(way, longest, (part) => part[baselines][way], Array(keys.length + 1).fill(""))),
  ];
  return card(title, note, table(["Picked by", "All levels", ...levels, ...Object.keys(columns), "A reply"], rows));
}
