export const byId = (id) => document.getElementById(id);

/** Children are nodes or text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export function table(heads, rows) {
  const head = element("tr", {}, heads.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map(([first, ...rest]) =>
    element("tr", {}, element("th", { scope: "row" }, first), rest.map((cell) => element("td", {}, cell))));
  return element("table", { className: "sheet" }, element("thead", {}, head), element("tbody", {}, body));
}

export function fillOptions(list, values) {
  list.replaceChildren(...values.map((value) => new Option(value, value)));
}

/** A screen reader repeats a status whenever it is set. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Gives the children of a list of class "figures", from pairs of a name and a value. */
export const figures = (pairs) => pairs.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));

export function save(name, base64) {
  const href = URL.createObjectURL(new Blob([bytesOf(base64)]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
