import { get } from "./requests.js";
import { byId, element, fillOptions } from "./dom.js";
import { gameName } from "./games.js";

/** Begins the name of a field for a value that an option's list lacks. */
const OWN = "own_";

/** The settings of a game and a model, as the Play, Analyse and Benchmark tabs ask for them. */
export class GameForm {
  /** It offers the game's options for `command`. `unwanted` names the fields that mean nothing beside the values now chosen. */
  constructor(id, games, command, unwanted = () => []) {
    Object.assign(this, { form: byId(id), games, command, unwanted });
    this.addModelFields();
    this.fields = this.form.elements;
    this.fields.game.append(...Object.keys(games).map((game) => new Option(gameName(game), game)));
    this.takeGame();
    this.form.addEventListener("change", ({ target }) => (target.name === "game" ? this.takeGame() : this.refresh()));
  }

  get game() {
    return this.games[this.fields.game.value];
  }

  get options() {
    return this.game.options.filter(({ commands }) => commands.includes(this.command));
  }

  values() {
    const filled = [...new FormData(this.form)].filter(([, value]) => value !== "");
    const own = filled.filter(([name]) => name.startsWith(OWN));
    const others = filled.filter(([name]) => !name.startsWith(OWN));
    return Object.fromEntries([...others, ...own.map(([name, value]) => [name.slice(OWN.length), value])]);
  }

  restore(settings) {
    this.fields.game.value = settings.game;
    this.takeGame();
    const unlisted = this.options.filter(({ name, usual, example }) => example && !usual.includes(settings[name]));
    this.fill({ ...settings, ...Object.fromEntries(unlisted.map(({ name }) => [OWN + name, settings[name]])) });
  }

  takeGame() {
    const fields = (wanted) => this.options.filter(wanted).map((option) => this.fieldFor(option));
    const own = this.options.filter(({ example }) => example).map(({ name, label, example }) =>
      element("label", {}, `Another ${label.toLowerCase()} `, element("input", { name: OWN + name, placeholder: example })));
    this.form.querySelector(".main-options").replaceChildren(...fields(({ prominent }) => prominent).reverse());
    this.form.querySelector(".more-options")?.replaceChildren(...own, ...fields(({ prominent }) => !prominent));
    this.fill(this.game.defaults);
  }

  fieldFor({ name, label, type, usual, example, inferred, default: value }) {
    if (type === "checkbox") return element("label", { className: "tick" }, element("input", { name, type }), ` ${label}`);
    if (!usual.length) return element("label", {}, `${label} `, element("input", { name, type, min: 0 }));
    const list = element("select", { name });
    fillOptions(list, example ? [...new Set([...usual, this.game.defaults[name] ?? usual[0]])] : usual);
    if (value) list.value = value;
    if (inferred && this.command === "play") list.prepend(new Option("Work it out", "", true, true));
    return element("label", {}, `${label} `, list);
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
    const unwanted = this.unwanted(this).flatMap((name) => [name, OWN + name]);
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
