import { get } from "./requests.js";
import { byId, element, fillOptions } from "./dom.js";
import { gameName } from "./games.js";

/** Begins the name of a field for a value that an option's list lacks. It shows only while the list says ANOTHER. */
const OWN = "own_";
const ANOTHER = "another";
const NARROW = matchMedia("(max-width: 760px)");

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
    this.toggle = document.querySelector(`.fold[aria-controls="${id}"]`);
    if (!this.toggle) return;
    this.toggle.onclick = () => this.fold(this.toggle.ariaExpanded === "true");
    this.form.addEventListener("invalid", ({ target }) => this.reveal(target), true);
    this.fold(NARROW.matches);
  }

  /** Puts the form away, to leave the room to what it started. */
  fold(folded = true) {
    this.form.parentElement.classList.toggle("folded", folded);
    this.toggle.ariaExpanded = !folded;
  }

  foldIfNarrow() {
    if (NARROW.matches) this.fold();
  }

  reveal(field) {
    this.fold(false);
    field.closest("details")?.setAttribute("open", "");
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

  /** Shows these settings and no others: a field that they leave out is cleared. */
  restore(settings) {
    this.form.reset();
    this.fields.game.value = settings.game;
    this.takeGame({});
    this.fill(settings);
  }

  takeGame(defaults = this.game.defaults) {
    const fields = (wanted) => this.options.filter(wanted).map((option) => this.fieldFor(option));
    const own = (wanted) => this.options.filter(wanted).filter(({ example }) => example).map(({ name, label, example }) =>
      element("label", { className: "wide" }, `Another ${label.toLowerCase()} `, element("input", { name: OWN + name, placeholder: example, required: true })));
    const [main, more] = [({ prominent }) => prominent, ({ prominent }) => !prominent];
    this.form.querySelector(".main-options").replaceChildren(...fields(main).reverse(), ...own(main));
    this.form.querySelector(".more-options")?.replaceChildren(...fields(more), ...own(more));
    this.fill(defaults);
  }

  fieldFor({ name, label, type, usual, example, inferred, default: value }) {
    if (type === "checkbox") return element("label", { className: "tick" }, element("input", { name, type }), ` ${label}`);
    if (!usual.length) return element("label", {}, `${label} `, element("input", { name, type, min: 0 }));
    const list = element("select", { name });
    fillOptions(list, usual);
    if (example) list.append(new Option("another…", ANOTHER));
    if (value) list.value = value;
    if (inferred && this.command === "play") list.prepend(new Option("Work it out", "", true, true));
    return element("label", {}, `${label} `, list);
  }

  fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.fields[name];
      if (!field || value === null || value === undefined) continue;
      const isListed = !field.options || [...field.options].some((option) => option.value === value);
      if (isListed) field[field.type === "checkbox" ? "checked" : "value"] = value;
      else if (this.fields[OWN + name]) [field.value, this.fields[OWN + name].value] = [ANOTHER, value];
    }
    this.refresh();
  }

  refresh() {
    const unwanted = this.unwanted(this).flatMap((name) => [name, OWN + name]);
    unwanted.push(...this.options.filter(({ name }) => this.fields[name]?.value !== ANOTHER).map(({ name }) => OWN + name));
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
