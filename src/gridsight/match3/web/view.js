/* global RULES, CUBE, SWAP_SECONDS, CLEAR_SECONDS, HUES, FONT, gemSprite, drawFlame, drawStar */
/* global drawCube, drawMedal, drawSky, outlinedText */
/* exported View, WIDTH, HEIGHT, plate */
"use strict";

const WIDTH = 720;
const HEIGHT = 520;
const WELL = { x: 452, y: 248, side: 448 };
const BUTTON = { x: WELL.x - 100, y: WELL.y + 40, width: 200, height: 52 };

/** Draws a game, in units of a 720×520 sheet. */
class View {
  constructor(canvas, { width, height }) {
    Object.assign(this, { canvas, width, height, pen: canvas.getContext("2d", { alpha: false }) });
    this.cell = Math.floor(WELL.side / Math.max(width, height));
    this.left = WELL.x - (width * this.cell) / 2;
    this.top = WELL.y - (height * this.cell) / 2;
    this.ending = "Time's up";
    this.backdrop = document.createElement("canvas");
    this.resize();
  }

  resize() {
    this.zoom = (this.canvas.clientWidth * devicePixelRatio) / WIDTH;
    for (const canvas of [this.canvas, this.backdrop]) {
      Object.assign(canvas, { width: Math.round(WIDTH * this.zoom), height: Math.round(HEIGHT * this.zoom) });
    }
    this.sprites = HUES.map((_, kind) => gemSprite(kind, Math.round(this.cell * this.zoom)));
    this.hue = null;
  }

  /** Where a pointer event is, in cells, and whether it is on the end card's button. */
  placeOf({ offsetX, offsetY }) {
    const [x, y] = [offsetX, offsetY].map((pixels) => (pixels * WIDTH) / this.canvas.clientWidth);
    const onButton = x > BUTTON.x && x < BUTTON.x + BUTTON.width && y > BUTTON.y && y < BUTTON.y + BUTTON.height;
    return { x: (x - this.left) / this.cell, y: (y - this.top) / this.cell, onButton };
  }

  draw(game, selected, time) {
    const { pen, cell } = this;
    this.drawBackdrop(220 + 25 * game.multiplier + 3 * Math.floor(game.clock));
    pen.resetTransform();
    pen.drawImage(this.backdrop, 0, 0);
    pen.scale(this.zoom, this.zoom);
    this.drawPanel(game);
    pen.save();
    pen.beginPath();
    pen.rect(this.left - 4, this.top - 4, this.width * cell + 8, this.height * cell + 8);
    pen.clip();
    this.drawGems(game, selected, time);
    for (const effect of game.effects) this.drawEffect(effect);
    pen.restore();
    if (game.phase === "over") this.drawCard(game);
  }

  drawBackdrop(hue) {
    if (hue === this.hue) return;
    this.hue = hue;
    const { cell, left, top } = this;
    const pen = this.backdrop.getContext("2d", { alpha: false });
    pen.setTransform(this.zoom, 0, 0, this.zoom, 0, 0);
    drawSky(pen, WIDTH, HEIGHT, hue);
    plate(pen, left - 7, top - 7, this.width * cell + 14, this.height * cell + 14, "#0b0818b8", "#e8c779");
    pen.fillStyle = "#ffffff12";
    for (let x = 0; x < this.width; x++) {
      for (let y = x % 2; y < this.height; y += 2) pen.fillRect(left + x * cell, top + y * cell, cell, cell);
    }
    outlinedText(pen, "Glintfall", 110, 52, 36, "#ffe9a8");
    plate(pen, 20, 92, 180, 58, "#0b0818");
  }

  drawPanel(game) {
    const { pen } = this;
    const left = Math.max(RULES.seconds - game.clock, 0);
    const bonus = RULES.speed_points[Math.min(game.chain, RULES.speed_points.length - 1)];
    const notes = { ready: "Swap to start", hurrah: "Last hurrah!", over: "" };
    const note = notes[game.phase] ?? (game.blazing ? "Blazing speed!" : bonus ? `Speed +${bonus}` : "");
    Object.assign(pen, { font: `bold 27px ${FONT}`, textAlign: "center", textBaseline: "middle", fillStyle: "#fff" });
    pen.fillText(game.score, 110, 123);
    outlinedText(pen, `×${game.multiplier}`, 110, 190, 40, "#ffd75e");
    outlinedText(pen, note, 110, 250, 20, game.blazing ? "#ff9d42" : "#dfe6ff");
    this.drawBar(30, 274, 160, game.blazing ? 1 : game.meter / RULES.blazing_moves, "#ff8a2a");
    this.drawBar(WELL.x - 224, 492, 448, left / RULES.seconds, left < 10 ? "#ff5470" : "#6fd6ff");
    outlinedText(pen, `${Math.floor(Math.ceil(left) / 60)}:${String(Math.ceil(left) % 60).padStart(2, "0")}`, 110, 496, 26, "#fff");
  }

  drawBar(x, y, width, share, colour) {
    plate(this.pen, x, y, width, 12, "#0b0818");
    if (share > 0) plate(this.pen, x + 2, y + 2, (width - 4) * share, 8, colour);
  }

  /** With the origin at a cell's middle, and half a cell as the unit. */
  inCell(x, y, draw) {
    const { pen, cell } = this;
    pen.save();
    pen.translate(this.left + (x + 0.5) * cell, this.top + (y + 0.5) * cell);
    pen.scale(cell / 2, cell / 2);
    draw(pen);
    pen.restore();
  }

  drawGems(game, selected, time) {
    for (const gem of game.gems) this.drawGem(game, gem, gem === selected, time + 9 * gem.phase);
  }

  drawGem(game, gem, selected, time) {
    const swap = game.swaps.find(({ pair }) => pair.includes(gem));
    const other = swap?.pair.find((each) => each !== gem) ?? gem;
    const gone = swap ? 1 - Math.abs(1 - swap.age / SWAP_SECONDS) : 0;
    this.inCell(gem.x + gone * (other.x - gem.x), gem.y - gem.lift + gone * (other.y - gem.y), (pen) => {
      if (selected) {
        Object.assign(pen, { strokeStyle: "#fff", lineWidth: 0.08 });
        pen.strokeRect(-0.95, -0.95, 1.9, 1.9);
      }
      if (gem.state === "clearing") pen.scale(...Array(2).fill(1 - gem.age / CLEAR_SECONDS));
      this.drawFace(game, gem, selected, time);
    });
  }

  drawFace(game, gem, selected, time) {
    const { pen } = this;
    if (gem.kind === CUBE) return drawCube(pen, time);
    if (gem.mark === "multiplier") return drawMedal(pen, gem.kind, Math.min(game.multiplier + 1, 8));
    if (gem.mark === "flame") drawFlame(pen, gem.kind, time);
    // A selected gem spins, and so does every gem now and then.
    if (selected || time % 9 < 0.5) pen.scale(0.55 + 0.45 * Math.abs(Math.cos((time % 9) * 2 * Math.PI)), 1);
    pen.drawImage(this.sprites[gem.kind], -1, -1, 2, 2);
    if (gem.mark === "star") drawStar(pen, time);
  }

  drawEffect(effect) {
    const done = effect.age / effect.seconds;
    const { x, y } = effect.from ?? effect;
    this.inCell(x, y, (pen) => {
      pen.globalAlpha = Math.min(2 - 2 * done, 1);
      if (effect.kind === "text") {
        pen.scale(2 / 56, 2 / 56);
        outlinedText(pen, effect.text, 0, -45 * done, 22, `hsl(${HUES[effect.gemKind]?.[0] ?? 50} 90% 78%)`);
      } else if (effect.kind === "blast") {
        for (const [size, colour] of [[3.2, "#ff7a1c90"], [2.2, "#ffe27ad0"]]) {
          pen.beginPath();
          pen.arc(0, 0, size * Math.sqrt(done), 0, 2 * Math.PI);
          pen.fillStyle = colour;
          pen.fill();
        }
      } else {
        const ends = effect.to?.map((gem) => [2 * (gem.x - x), 2 * (gem.y - y)]);
        for (const end of ends ?? [[24, 0], [-24, 0], [0, 24], [0, -24]]) drawLightning(pen, ...end);
      }
    });
  }

  drawCard(game) {
    const { pen, cell } = this;
    plate(pen, this.left, this.top, this.width * cell, this.height * cell, "#0b0818a0");
    plate(pen, WELL.x - 160, WELL.y - 120, 320, 240, "#241a4a", "#e8c779");
    outlinedText(pen, this.ending, WELL.x, WELL.y - 72, 32, "#ffe9a8");
    outlinedText(pen, game.score.toLocaleString("en"), WELL.x, WELL.y - 12, 42, "#fff");
    plate(pen, BUTTON.x, BUTTON.y, BUTTON.width, BUTTON.height, "#f2c14e");
    Object.assign(pen, { font: `bold 22px ${FONT}`, fillStyle: "#241a4a" });
    pen.fillText("Play again", WELL.x, BUTTON.y + BUTTON.height / 2);
  }
}

function plate(pen, x, y, width, height, fill, edge) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, 8);
  Object.assign(pen, { fillStyle: fill, strokeStyle: edge ?? fill, lineWidth: 2 });
  pen.fill();
  if (edge) pen.stroke();
}

function drawLightning(pen, x, y) {
  const kinks = Math.ceil(Math.hypot(x, y)) + 1;
  pen.beginPath();
  for (let at = 0; at <= kinks; at++) {
    pen.lineTo((x * at) / kinks + (Math.random() - 0.5) * 0.7, (y * at) / kinks + (Math.random() - 0.5) * 0.7);
  }
  for (const [lineWidth, strokeStyle] of [[0.4, "#7fc4ff80"], [0.12, "#fff"]]) {
    Object.assign(pen, { lineWidth, strokeStyle });
    pen.stroke();
  }
}
