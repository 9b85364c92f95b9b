import { shape } from "./plot.js";
import { capitalised, percent } from "./words.js";

const HEIGHT = 130;
const MARGIN = { left: 40, right: 10, top: 8, bottom: 22 };

/** The chance to win along a game, with its faults marked and a line at move `place`. A click calls `onChoose` with a move. */
export function winPlot({ win, faults, moves }, place, width, onChoose) {
  const [last, room] = [Math.max(moves.length, 1), width - MARGIN.left - MARGIN.right];
  const across = (move) => MARGIN.left + (move / last) * room;
  const up = (chance) => MARGIN.top + (1 - chance) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const trace = (pick) => win.map((point) => `${across(point.move)},${up(pick(point))}`);
  const [low, high] = [0, 1].map((end) => trace((point) => point.interval?.[end] ?? point.win));
  const chanceAt = (move) => win.findLast((point) => point.move <= move)?.win ?? win[0].win;
  const made = shape("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": "The chance to win with best play, move by move" },
    ...[0, 0.5, 1].flatMap((tick) => [
      shape("line", { x1: MARGIN.left, x2: width - MARGIN.right, y1: up(tick), y2: up(tick) }),
      shape("text", { x: MARGIN.left - 6, y: up(tick) + 4, "text-anchor": "end" }, percent(tick, 0)),
    ]),
    shape("text", { x: MARGIN.left, y: HEIGHT - 4 }, "Start"),
    shape("text", { x: width - MARGIN.right, y: HEIGHT - 4, "text-anchor": "end" }, `Move ${moves.length}`),
    shape("polygon", { points: [...high, ...low.reverse()].join(" ") }),
    shape("polyline", { points: trace((point) => point.win).join(" ") }),
    shape("line", { class: "now", x1: across(place), x2: across(place), y1: up(1), y2: up(0) }),
    ...faults.map(({ move, kind }) =>
      shape("circle", { class: "fault", cx: across(move), cy: up(chanceAt(move)), r: 5 }, shape("title", {}, `Move ${move + 1}: ${capitalised(kind.replace("-", " "))}`))));
  made.onclick = ({ clientX }) => {
    const x = clientX - made.getBoundingClientRect().left;
    const near = faults.find(({ move }) => Math.abs(across(move) - x) <= 6);
    onChoose(near?.move ?? Math.round(((x - MARGIN.left) / room) * last));
  };
  return made;
}
