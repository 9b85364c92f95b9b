/* global View, WIDTH, HEIGHT, FONT, plate, outlinedText, sweetSprite, isFree */
/* exported SweetsView */
"use strict";

/** Draws a shaped level. */
class SweetsView extends View {
  constructor(canvas, level) {
    super(canvas, level);
    Object.assign(this, { layout: level.layout, ending: "Out of moves" });
  }

  resize() {
    super.resize();
    this.sweets = new Map();
  }

  drawBackdrop() {
    if (this.hue !== null) return;
    this.hue = 185;
    const { cell, left, top } = this;
    const pen = this.backdrop.getContext("2d", { alpha: false });
    pen.setTransform(this.zoom, 0, 0, this.zoom, 0, 0);
    const cloth = pen.createLinearGradient(0, 0, 0, HEIGHT);
    [22, 12].forEach((light, at) => cloth.addColorStop(at, `hsl(${this.hue} 35% ${light}%)`));
    pen.fillStyle = cloth;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    const tiles = Array.from({ length: this.width * this.height }, (_, at) => [at % this.width, Math.floor(at / this.width)])
      .filter(([x, y]) => this.layout[y]?.[x] !== "-");
    pen.fillStyle = "#f6d9e8";
    for (const [x, y] of tiles) pen.fillRect(left + x * cell - 3, top + y * cell - 3, cell + 6, cell + 6);
    for (const [x, y] of tiles) {
      pen.fillStyle = (x + y) % 2 ? "#26304f" : "#2f3a5e";
      pen.fillRect(left + x * cell, top + y * cell, cell, cell);
    }
    outlinedText(pen, "Sugarfall", 110, 52, 36, "#ffe3f1");
    plate(pen, 20, 92, 180, 58, "#0b0818");
  }

  drawPanel(game) {
    const { pen } = this;
    Object.assign(pen, { font: `bold 27px ${FONT}`, textAlign: "center", textBaseline: "middle", fillStyle: "#fff" });
    pen.fillText(game.score, 110, 123);
    outlinedText(pen, `Moves: ${game.movesLeft}`, 110, 200, 24, "#ffe3f1");
  }

  /** Falling gems pass behind holes, blockers and locks. */
  drawGems(game, selected) {
    const { pen, cell } = this;
    const draw = (gem) => this.drawGem(game, gem, gem === selected);
    game.gems.filter(({ state }) => state !== "falling").forEach(draw);
    pen.beginPath();
    for (const { x, y } of game.gems.filter(isFree)) pen.rect(this.left + x * cell, this.top + y * cell, cell, cell);
    pen.clip();
    game.gems.filter(({ state }) => state === "falling").forEach(draw);
  }

  drawFace(game, gem) {
    const key = [gem.kind, gem.mark, gem.locked].join();
    if (!this.sweets.has(key)) this.sweets.set(key, sweetSprite(gem, Math.round(this.cell * this.zoom)));
    this.pen.drawImage(this.sweets.get(key), -1, -1, 2, 2);
  }
}
