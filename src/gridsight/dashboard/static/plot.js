import { count, percent } from "./words.js";

const HEIGHT = 280;
const MARGIN = { left: 72, right: 16, top: 12, bottom: 40 };

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = power * [1, 2, 5, 10].find((factor) => (high - low) / (power * factor) <= 6);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Each point is the games so far, the rate or mean, and the ends of its interval. */
export function plot(points, planned, scored, width) {
  // The first few intervals would flatten all the rest.
  const settled = points.slice(Math.floor(points.length / 10));
  const [least, most] = [Math.min(...settled.map((point) => point[2])), Math.max(...settled.map((point) => point[3]))];
  const [low, high] = [least, most > least ? most : least + 1];
  const across = (games) => MARGIN.left + (games / planned) * (width - MARGIN.left - MARGIN.right);
  const up = (value) => MARGIN.top + Math.min(Math.max((high - value) / (high - low), 0), 1) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const trace = (column) => points.map((point) => `${across(point[0])},${up(point[column])}`);
  const write = scored ? count : (value) => percent(value, high - low < 0.01 ? 2 : 1);
  const name = `${scored ? "Mean score" : "Win rate"} by games played, with its 95% interval`;
  const [games, value, from, to] = points.at(-1);
  return shape("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": name },
    ...ticks(low, high).flatMap((tick) => [
      shape("line", { x1: MARGIN.left, x2: width - MARGIN.right, y1: up(tick), y2: up(tick) }),
      shape("text", { x: MARGIN.left - 8, y: up(tick) + 4, "text-anchor": "end" }, write(tick)),
    ]),
    ...[0, Math.round(planned / 2), planned].map((tick, index) =>
      shape("text", { x: across(tick), y: HEIGHT - 22, "text-anchor": ["start", "middle", "end"][index] }, count(tick))),
    shape("text", { x: width / 2, y: HEIGHT - 4, "text-anchor": "middle" }, name),
    shape("polygon", { points: [...trace(3), ...trace(2).reverse()].join(" ") }),
    shape("polyline", { points: trace(1).join(" ") }),
    shape("polyline", { points: `${across(games)},${up(from)} ${across(games)},${up(to)}` }),
    shape("circle", { cx: across(games), cy: up(value), r: 4 }));
}
