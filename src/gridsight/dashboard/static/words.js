export const cellName = ([x, y]) => `[${x}, ${y}]`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (value) => Math.round(value).toLocaleString("en");
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
export const signed = (value, write) => `${value < 0 ? "−" : "+"}${write(Math.abs(value))}`;
export const span = (interval, write) => (interval ? `${write(interval[0])} to ${write(interval[1])}` : "no interval yet");
export const moveName = ({ action, cells }) => `${capitalised(action)} ${(action === "chord" ? cells.slice(0, 1) : cells).map(cellName).join(" with ")}`;
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
export const localTime = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
