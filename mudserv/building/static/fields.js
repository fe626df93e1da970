// An entry's form, made from its schema. Each change is sent at once, as the editor's command.

import { control, shown, spaced, titled, typed } from "./controls.js";
import { ask, choice, NAME } from "./dialog.js";

/** @import { Control } from "./controls.js" */
/** @import { Studio } from "./studio.js" */
/** @import { Shape } from "./types.js" */

const TAG = "do";
/** @param {Shape} shape */
const isTable = ({ form }) => form === "record" || form === "union";

export class Fields {
  /** The paths of the folds that are open. @type {Set<string>} */
  unfolded = new Set();
  studio;

  /** @param {Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  /** A command for the entry on show. With a path, it is refused if that has changed meanwhile.
   * @param {string} words @param {string} [path] */
  send(words, path) {
    const { editor, address, revision } = this.studio.form;
    const line = `${editor} ${words}`;
    this.studio.run(path ? { line, basis: [address, path, revision] } : { line });
  }

  /** @param {Shape} shape @param {Record<string, any>} data @returns {HTMLElement[]} */
  of(shape, data, prefix = "") {
    const record = shape.form === "union" ? shape.fields?.[data[TAG]] : shape;
    return Object.entries(record?.fields ?? {})
      .filter(([name]) => name !== "foreign" || data[name])
      .map(([name, field]) => this.field(name, field, data[name], prefix + name));
  }

  /** @param {string} name @param {Shape} shape @param {any} value @param {string} path */
  field(name, shape, value, path) {
    if (shape.form === "pair" || !(shape.member || isTable(shape))) {
      return this.single(name, shape, value, path);
    }
    if (shape.form === "set")
      return this.group(name, [], [this.#toggles(shape, value ?? [], path)]);
    const tools = isTable(shape) && value ? [] : [this.adder(shape, value, path)];
    return this.group(name, tools, [...this.#members(shape, value, path), ...this.#about(shape)]);
  }

  /** @param {string} name @param {HTMLElement[]} tools @param {HTMLElement[]} parts */
  group(name, tools, parts) {
    const { element } = this.studio.api;
    const heading = element("div", { class: "heading" }, element("h3", {}, titled(name)), ...tools);
    const group = { class: "field group", role: "group", "aria-label": titled(name) };
    return element("div", group, heading, ...parts);
  }

  /** @param {string} name @param {Shape} shape @param {any} value @param {string} path
   * @param {(words: string) => string | null} [lineOf] For a field with a command of its own. */
  single(name, shape, value, path, lineOf) {
    const { studio } = this;
    const input = control(studio, path, shape, value);
    /** @param {string} words */
    const usual = (words) =>
      `${studio.form.editor} ${words ? `${path} ${words}` : `remove ${path}`}`;
    return this.labelled(name, shape, input, () => (lineOf ?? usual)(typed(studio, shape, input)));
  }

  /** @param {string} name @param {Shape} shape @param {Control} input @param {() => string | null} line */
  labelled(name, shape, input, line) {
    const { element } = this.studio.api;
    this.studio.drafts.bind(input, line);
    const label = element("label", {}, element("span", {}, titled(name)), input);
    const kind = shape.refers ? "reference" : shape.form;
    return element("div", { class: `field ${kind}` }, label, ...this.#about(shape));
  }

  /** @param {Shape} shape */
  #about({ about }) {
    return about ? [this.studio.api.element("small", {}, about.replaceAll("`", ""))] : [];
  }

  /** The second half of a double click is ignored: by then another row may be under it.
   * @param {string} text @param {() => unknown} press */
  tool(text, press, label = text) {
    const attributes = { type: "button", class: "quiet", "aria-label": label, name: label };
    const tool = this.studio.api.element("button", attributes, text);
    tool.addEventListener("click", ({ detail }) => detail > 1 || press());
    return tool;
  }

  /** @param {string} words @param {() => unknown} remove */
  chip(words, remove) {
    const remover = this.tool("×", remove, `Remove ${words}`);
    return this.studio.api.element("span", { class: "chip on" }, words, remover);
  }

  /** @param {Shape} shape @param {string[]} chosen @param {string} path */
  #toggles(shape, chosen, path) {
    const { element, button } = this.studio.api;
    const toggles = (shape.member?.choices ?? []).map((each) => {
      const on = chosen.includes(each);
      const attributes = { class: "chip", "aria-pressed": String(on), name: `${path} ${each}` };
      return button(attributes, () => this.send(`${path} ${on ? "-" : "+"}${each}`), spaced(each));
    });
    return element("div", { class: "chips" }, ...toggles);
  }

  /** @param {Shape} shape @param {any} value @param {string} path @returns {HTMLElement[]} */
  #members(shape, value, path) {
    if (!value) return [];
    if (!shape.member) return [this.#table("", shape, value, path)];
    const { member } = shape;
    const listed = Array.isArray(value);
    const members = Object.entries(value).map(([key, each]) => {
      const step = listed ? String(Number(key) + 1) : key;
      const inner = `${path}.${step}`;
      if (isTable(member)) return this.#table(step, member, each, inner);
      if (!listed) return this.single(key, member, each, inner);
      return this.chip(this.summary(member, each), () => this.send(`remove ${inner}`, inner));
    });
    if (isTable(member)) return members;
    return [this.studio.api.element("div", { class: listed ? "chips" : "fields" }, ...members)];
  }

  /** @param {string} step @param {Shape} shape @param {any} value @param {string} path */
  #table(step, shape, value, path) {
    const label = `Remove ${spaced(path).replaceAll(".", " ")}`;
    const remover = this.tool("×", () => this.send(`remove ${path}`, path), label);
    const words = this.summary(shape, value) || "plain";
    return this.fold(path, step, words, [remover], () => this.of(shape, value, `${path}.`));
  }

  /** Its fields are made only when it is opened: a zone may have hundreds of resets.
   * @param {string} path @param {string} step @param {string} words
   * @param {HTMLElement[]} tools @param {() => HTMLElement[]} fields */
  fold(path, step, words, tools, fields) {
    const { element } = this.studio.api;
    const summary = element("summary", {}, element("b", {}, step), element("span", {}, words));
    const fold = element("details", {}, summary);
    const fill = () => {
      if (fold.open) this.unfolded.add(path);
      else this.unfolded.delete(path);
      if (fold.open && fold.children.length === 1) {
        fold.append(element("div", { class: "fields" }, ...fields()));
      }
    };
    fold.open = this.unfolded.has(path);
    fold.addEventListener("toggle", () => {
      fill();
      this.studio.repaint();
    });
    fill();
    return element(
      "div",
      { class: "fold" },
      fold,
      element("div", { class: "row-tools" }, ...tools),
    );
  }

  /** @param {Shape} shape @param {any} value @returns {string} */
  summary(shape, value) {
    if (shape.refers) return this.studio.names.of(shape.refers, value);
    if (!isTable(shape)) return shown(value);
    const fields = (shape.form === "union" ? shape.fields?.[value[TAG]] : shape)?.fields ?? {};
    const parts = Object.entries(fields)
      .filter(([name]) => name in value)
      .map(([name, field]) => {
        if (field.form === "bool") return `${value[name] ? "" : "not "}${spaced(name)}`;
        const words = this.summary(field, value[name]);
        return field.form === "int" && !field.refers ? `${spaced(name)} ${words}` : words;
      });
    return [value[TAG], ...parts].filter(Boolean).join(" · ");
  }

  /** @param {Shape} shape @param {any} value @param {string} path */
  adder(shape, value, path) {
    const title = `Add to ${spaced(path.split(".").at(-1) ?? "")}`;
    const member = shape.member ?? shape;
    const kinds = member.form === "union" ? member.fields : undefined;
    const add = () => {
      if (!kinds) return this.#add(title, shape, value, path, member);
      ask(this.studio, title, "Next", { step: choice(Object.keys(kinds)) }, ({ step }) => {
        this.#add(`${title}: ${step}`, shape, value, path, kinds[step], step);
      });
    };
    return this.tool("Add", add, title);
  }

  /** Asks for whatever a new member cannot do without.
   * @param {string} title @param {Shape} shape @param {any} value @param {string} path @param {Shape} member */
  #add(title, shape, value, path, member, tag = "") {
    const keys = shape.choices?.filter((key) => !(key in (value ?? {})));
    const needed = Object.entries(member.fields ?? { value: { ...member, required: true } }).filter(
      ([, field]) => field.required || field.refers === "room",
    );
    const which = shape.form === "map" && { which: keys ? choice(keys) : NAME };
    const fields = { ...which, ...Object.fromEntries(needed) };
    if (!shape.member) this.unfolded.add(path);
    if (!Object.keys(fields).length) return this.send(`add ${path}`);
    const { editor } = this.studio.form;
    ask(this.studio, title, "Add", fields, (answers) => {
      const words = needed
        .filter(([name]) => answers[name])
        .map(([name]) => (member.fields ? `${name}=${answers[name]}` : answers[name]));
      const key = which ? `.${answers.which.replaceAll('"', "")}` : "";
      return { line: [editor, "add", path + key, tag, ...words].filter(Boolean).join(" ") };
    });
  }
}
