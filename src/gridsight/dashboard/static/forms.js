import { get } from "./requests.js";
import { byId, fillOptions } from "./dom.js";
import { gameName } from "./words.js";

const OF_A_GAME = ["level", "player", "rules", "first_click", "skin", "flags"];

/** The settings of a game and a model, as the Play, Analyse and Benchmark tabs ask for them. */
export class GameForm {
  /** `unwanted` names the fields that mean nothing beside the values now chosen. */
  constructor(id, games, unwanted = () => []) {
    Object.assign(this, { form: byId(id), games, unwanted });
    this.addModelFields();
    this.fields = this.form.elements;
    this.fields.game.append(...Object.keys(games).map((game) => new Option(gameName(game), game)));
    fillOptions(this.fields.effort, ["fast", "normal", "max"]);
    this.fields.effort.value = "normal";
    this.takeGame();
    this.form.addEventListener("change", ({ target }) => (target.name === "game" ? this.takeGame() : this.refresh()));
  }

  get game() {
    return this.games[this.fields.game.value];
  }

  values() {
    const values = Object.fromEntries([...new FormData(this.form)].filter(([, value]) => value !== ""));
    const { own_level: level = values.level, ...rest } = values;
    return { ...rest, level };
  }

  restore(settings) {
    this.fields.game.value = settings.game;
    this.takeGame();
    const listed = this.game.choices.level.includes(settings.level);
    this.fill(listed ? settings : { ...settings, level: null, own_level: settings.level });
  }

  takeGame() {
    const { choices, defaults } = this.game;
    for (const list of OF_A_GAME.map((name) => this.fields[name]).filter((field) => field?.options)) {
      const usual = choices[list.name] ?? [];
      fillOptions(list, list.name === "level" ? [...new Set([...usual, defaults.level ?? usual[0]])] : usual);
      if (list.dataset.blank) list.prepend(new Option(list.dataset.blank, "", true, true));
    }
    this.fill(defaults);
  }

  fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.fields[name];
      if (!field || value === null || value === undefined) continue;
      if (field.options && ![...field.options].some((option) => option.value === value)) continue;
      field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
    this.refresh();
  }

  refresh() {
    const unwanted = [...OF_A_GAME.filter((name) => !(name in this.game.choices)), ...this.unwanted(this)];
    for (const field of [...this.fields].filter(({ name }) => name)) {
      field.disabled = field.closest("label").hidden = unwanted.includes(field.name);
    }
    const model = this.form.querySelector(".model");
    if (model) model.hidden = unwanted.includes("model");
  }

  addModelFields() {
    const section = this.form.querySelector(".model");
    if (!section) return;
    section.prepend(byId("model-fields").content.cloneNode(true));
    section.ontoggle = () => section.open && this.listModels();
    section.onchange = ({ target }) => ["provider", "model_url"].includes(target.name) && this.listModels();
  }

  async listModels() {
    const note = this.form.querySelector(".models-note");
    const server = Object.entries(this.values()).filter(([name]) => ["provider", "model_url"].includes(name));
    try {
      const models = await get("models", Object.fromEntries(server));
      fillOptions(byId("models"), models);
      note.textContent = models.length ? `It has: ${models.slice(0, 8).join(", ")}` : "It has no models yet.";
    } catch (error) {
      note.textContent = error.message;
    }
  }
}
