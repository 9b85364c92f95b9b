/** Changes that a person makes to a position's JSON. Each gives a new position. */

const isAt = ([x, y], [otherX, otherY]) => x === otherX && y === otherY;

export function withSign(position, cell, sign) {
  return {
    ...position,
    rows: position.rows.map((row, y) => [...row].map((old, x) => (isAt(cell, [x, y]) ? sign : old)).join("")),
    doubtful: position.doubtful?.filter((other) => !isAt(cell, other)),
    specials: position.specials?.filter(({ x, y }) => !isAt(cell, [x, y])),
  };
}

export function withSpecialToggled(position, cell, kind) {
  const here = (gem) => isAt(cell, [gem.x, gem.y]);
  const had = position.specials.some((gem) => here(gem) && gem.kind === kind);
  // A lock goes over any other special.
  const stays = (gem) => (gem.kind === "locked") !== (kind === "locked");
  const others = position.specials.filter((gem) => !here(gem) || stays(gem));
  return { ...position, specials: had ? others : [...others, { x: cell[0], y: cell[1], kind }] };
}

/** Gives the `width` by `height` cells from column `left` and row `top`. Those beyond the board are `blank`. */
export function reframed(position, { left, top, width, height }, blank) {
  const moved = ([x, y]) => [x - left, y - top];
  const fits = ([x, y]) => x >= 0 && y >= 0 && x < width && y < height;
  const row = (y) => Array.from({ length: width }, (_, x) => position.rows[y + top]?.[x + left] ?? blank).join("");
  return {
    ...position, width, height,
    rows: Array.from({ length: height }, (_, y) => row(y)),
    doubtful: position.doubtful?.map(moved).filter(fits),
    landing: position.landing?.map(moved).filter(fits),
    start: position.start && fits(moved(position.start)) ? moved(position.start) : null,
    specials: position.specials?.map((gem) => ({ ...gem, x: gem.x - left, y: gem.y - top })).filter(({ x, y }) => fits([x, y])),
    // A total that was taken from the old size says nothing of the new one.
    ...(position.mines_assumed && { mines: null, mines_assumed: false }),
  };
}
