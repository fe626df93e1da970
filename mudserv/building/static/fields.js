// An entry's form, made from its schema. Each change is sent at once, as the editor's command.

import {
  ask,
  control,
  flows,
  isTyped,
  shown,
  spaced,
  titled,
  typed,
  unwrapped,
} from "./controls.js";

/** @import { Api, Form, Shape } from "./types.js" */

const TAG = "do";
/** @param {Shape} shape */
const isTable = ({ form }) => form === "record" || form === "union";

/** @param {import("./controls.js").Control} input @param {() => void} send */
function whenChanged(input, send) {
  if (!isTyped(input)) return input.addEventListener("change", send);
  // `change` would miss a draft that was carried over, and come when a drawing removes one.
  const finish = () =>
    queueMicrotask(() => {
      if (!input.isConnected || input.value === input.defaultValue) return;
      input.defaultValue = input.value;
      send();
    });
  input.addEventListener("change", finish);
  input.addEventListener("blur", finish);
}

export class Fields {
  #api;
  #form;
  #send;
  #unfolded;

  /**
   * @param {Api} api
   * @param {Form} form
   * @param {(words: string, path: string) => void} send Takes what follows the editor's name.
   * @param {Set<string>} unfolded The paths of the parts that are open.
   */
  constructor(api, form, send, unfolded) {
    this.#api = api;
    this.#form = form;
    this.#send = send;
    this.#unfolded = unfolded;
  }

  /** @param {Shape} shape @param {Record<string, any>} data @returns {HTMLElement[]} */
  of(shape, data, prefix = "") {
    const record = shape.form === "union" ? shape.fields?.[data[TAG]] : shape;
    return Object.entries(record?.fields ?? {})
      .filter(([name]) => name !== "foreign" || data[name])
      .map(([name, field]) => this.#field(name, field, data[name], prefix + name));
  }

  /** @param {string} name @param {Shape} shape @param {any} value @param {string} path */
  #field(name, shape, value, path) {
    if (!shape.member && !isTable(shape)) return this.#single(name, shape, value, path);
    if (shape.form === "pair") return this.#single(name, shape, value, path);
    const { element } = this.#api;
    const parts =
      shape.form === "set"
        ? this.#toggles(shape, value ?? [], path)
        : this.#members(shape, value, path);
    const heading = element("h3", {}, titled(name));
    if (shape.form !== "set" && !(isTable(shape) && value)) {
      heading.append(
        this.#tool(`Add to ${spaced(name)}`, "Add", path, () => this.#add(shape, value, path)),
      );
    }
    const group = { class: "field group", role: "group", "aria-label": titled(name) };
    return element(
      "div",
      { ...group, "data-path": path },
      heading,
      ...parts,
      ...this.#about(shape),
    );
  }

  /** @param {string} name @param {Shape} shape @param {any} value @param {string} path */
  #single(name, shape, value, path) {
    const { element } = this.#api;
    const flowing = shape.form === "prose" && value && flows(path, value);
    const input = control(this.#api, shape, flowing ? unwrapped(value) : value);
    input.name = path;
    whenChanged(input, () => {
      const words = typed(shape, input);
      this.#send(words ? `${path} ${words}` : `remove ${path}`, path);
    });
    const named = this.#nameOf(shape, value);
    const label = element("label", {}, element("span", {}, titled(name)), input);
    const notes = [
      ...(named ? [element("small", { class: "named" }, named)] : []),
      ...this.#about(shape),
    ];
    return element("div", { class: `field ${shape.form}`, "data-path": path }, label, ...notes);
  }

  /** @param {Shape} shape */
  #about({ about }) {
    return about ? [this.#api.element("small", {}, about.replaceAll("`", ""))] : [];
  }

  /** @param {Shape} shape @param {any} value */
  #nameOf(shape, value) {
    return this.#form.names[shape.refers ?? ""]?.[value] ?? "";
  }

  /** @param {string} label @param {string} text @param {string} path @param {() => unknown} press */
  #tool(label, text, path, press) {
    const attributes = { class: "quiet", "aria-label": label, name: `${text} ${path}` };
    return this.#api.button(attributes, press, text);
  }

  /** @param {string} label @param {string} path */
  #remover(label, path) {
    return this.#tool(`Remove ${label}`, "×", path, () => this.#send(`remove ${path}`, path));
  }

  /** @param {Shape} shape @param {string[]} chosen @param {string} path */
  #toggles(shape, chosen, path) {
    const toggles = (shape.member?.choices ?? []).map((choice) => {
      const on = chosen.includes(choice);
      const attributes = { class: "chip", "aria-pressed": String(on), name: `${path} ${choice}` };
      const press = () => this.#send(`${path} ${on ? "-" : "+"}${choice}`, path);
      return this.#api.button(attributes, press, spaced(choice));
    });
    return [this.#api.element("div", { class: "chips" }, ...toggles)];
  }

  /** @param {Shape} shape @param {any} value @param {string} path @returns {HTMLElement[]} */
  #members(shape, value, path) {
    const { element } = this.#api;
    if (!value) return [];
    if (!shape.member) return [this.#fold("", shape, value, path)];
    const { member } = shape;
    const listed = Array.isArray(value);
    const members = Object.entries(value).map(([key, each]) => {
      const step = listed ? String(Number(key) + 1) : key;
      const inner = `${path}.${step}`;
      if (isTable(member)) return this.#fold(step, member, each, inner);
      if (!listed) return this.#single(key, member, each, inner);
      const words = this.#summary(member, each);
      return element("span", { class: "chip on" }, words, this.#remover(words, inner));
    });
    return isTable(member)
      ? members
      : [element("div", { class: listed ? "chips" : "fields" }, ...members)];
  }

  /** Its fields are made only when it is opened: a zone may have hundreds of resets.
   * @param {string} step @param {Shape} shape @param {any} value @param {string} path */
  #fold(step, shape, value, path) {
    const { element } = this.#api;
    const words = element("span", {}, this.#summary(shape, value) || "plain");
    const summary = element("summary", {}, element("b", {}, step), words);
    const fold = element("details", {}, summary);
    const fill = () => {
      if (fold.open) this.#unfolded.add(path);
      else this.#unfolded.delete(path);
      if (!fold.open || fold.children.length > 1) return;
      fold.append(element("div", { class: "fields" }, ...this.of(shape, value, `${path}.`)));
    };
    fold.open = this.#unfolded.has(path);
    fold.addEventListener("toggle", fill);
    fill();
    const remover = this.#remover(spaced(path).replaceAll(".", " "), path);
    return element("div", { class: "fold", "data-path": path }, fold, remover);
  }

  /** @param {Shape} shape @param {any} value @returns {string} */
  #summary(shape, value) {
    if (!isTable(shape)) return `${shown(value)} ${this.#nameOf(shape, value)}`.trim();
    const fields = (shape.form === "union" ? shape.fields?.[value[TAG]] : shape)?.fields ?? {};
    const parts = Object.entries(fields)
      .filter(([name]) => name in value)
      .map(([name, field]) =>
        field.form === "bool" ? spaced(name) : this.#summary(field, value[name]),
      );
    return [value[TAG], ...parts].filter(Boolean).join(" · ");
  }

  /** Asks for whatever a new member cannot do without.
   * @param {Shape} shape @param {any} value @param {string} path */
  async #add(shape, value, path) {
    const title = `Add to ${spaced(path.split(".").at(-1) ?? "")}`;
    let member = shape.member ?? shape;
    let tag = "";
    if (member.form === "union") {
      const step = { form: "choice", choices: Object.keys(member.fields ?? {}), required: true };
      tag = (await ask(this.#api, title, "Next", { step }))?.step ?? "";
      if (!tag) return;
      member = member.fields?.[tag] ?? member;
    }
    const choices = shape.choices?.filter((key) => !(key in (value ?? {})));
    const which = { form: choices ? "choice" : "text", choices, required: true };
    const needed = Object.entries(member.fields ?? { value: { ...member, required: true } }).filter(
      ([, field]) => field.required || field.refers === "room",
    );
    const fields = { ...(shape.form === "map" && { which }), ...Object.fromEntries(needed) };
    const answers = Object.keys(fields).length ? await ask(this.#api, title, "Add", fields) : {};
    if (!answers) return;
    const words = needed
      .filter(([name]) => answers[name])
      .map(([name]) => (member.fields ? `${name}=${answers[name]}` : answers[name]));
    const key = shape.form === "map" ? `.${answers.which.replaceAll('"', "")}` : "";
    if (!shape.member) this.#unfolded.add(path);
    this.#send(["add", path + key, tag, ...words].filter(Boolean).join(" "), path);
  }
}
