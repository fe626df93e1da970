// Suggestions, so that a room, mob, item or spell is chosen by its name.

import { patch } from "./controls.js";

/** @import { Studio } from "./studio.js" */
/** @import { Form } from "./types.js" */

const SEARCH_AFTER = 200;
/** A quest's target may be any of these. */
const TARGETS = ["mob", "item", "room"];
/** @param {string} refers */
const kindsOf = (refers) => (refers === "target" ? TARGETS : [refers]);
/** @param {string} refers */
const isNumbered = (refers) => refers !== "spell" && refers !== "behavior";

export class Names {
  #studio;
  /** @type {Record<string, Record<string, string>>} */
  #known = {};
  #timer = 0;
  lists;

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
    this.lists = studio.api.element("div", { hidden: "" });
  }

  /** @param {Form} form */
  take({ names, entries }) {
    const kinds = Object.entries(names).map(([kind, own]) => [kind, { ...own, ...entries[kind] }]);
    this.#known = Object.fromEntries(kinds);
    this.#draw();
  }

  /** @param {string} kind @param {Record<string, string>} found */
  add(kind, found) {
    Object.assign(this.#known[kind] ?? {}, found);
    this.#draw();
  }

  /** @param {string} kind @param {any} id */
  of(kind, id) {
    return this.#known[kind]?.[id] ?? String(id);
  }

  /** As a field shows it. @param {string} refers @param {any} id */
  label(refers, id, kind = refers) {
    if (!isNumbered(refers)) return String(id);
    return `${this.of(kind, id)} (${refers === kind ? "" : `${kind} `}${id})`;
  }

  /** Offers the zone's own, and other zones' as their names are typed.
   * @param {HTMLInputElement} input @param {string} refers */
  suggest(input, refers) {
    input.setAttribute("list", `${refers}-names`);
    input.placeholder = "Type a name";
    input.addEventListener("input", () => {
      clearTimeout(this.#timer);
      const words = input.value.trim();
      if (!isNumbered(refers) || words.length < 2 || words.endsWith(")")) return;
      this.#timer = setTimeout(() => {
        for (const kind of kindsOf(refers))
          this.#studio.outbox.send({ type: "search", kind, words });
      }, SEARCH_AFTER);
    });
  }

  /** The kind and id that `text` means. Throws a RangeError unless there is just one.
   * @param {string} refers @param {string} text @returns {[string, string]} */
  resolve(refers, text) {
    if (!isNumbered(refers)) return [refers, JSON.stringify(text)];
    const [, kind, id] = /(?:^|\()(?:(mob|item|room) )?(\d+)\)?$/.exec(text) ?? [];
    if (id) return [kind ?? refers, id];
    const wanted = text.toLowerCase();
    const partly = this.#choices(refers).filter(({ name }) => name.toLowerCase().includes(wanted));
    const wholly = partly.filter(({ name }) => name.toLowerCase() === wanted);
    const found = wholly.length ? wholly : partly;
    if (found.length === 1) return [found[0].kind, found[0].id];
    const how = found.length ? "Several have" : "Nothing here has";
    throw new RangeError(`${how} the name “${text}”. Choose from the suggestions.`);
  }

  /** @param {string} refers */
  #choices(refers) {
    return kindsOf(refers).flatMap((kind) =>
      Object.entries(this.#known[kind] ?? {}).map(([id, name]) => ({ kind, id, name })),
    );
  }

  #draw() {
    const { element } = this.#studio.api;
    const lists = [...Object.keys(this.#known), "target"].map((refers) => {
      const options = this.#choices(refers).map(({ kind, id }) =>
        element("option", { value: this.label(refers, id, kind) }),
      );
      const list = element("datalist", { id: `${refers}-names` }, ...options);
      const old = this.lists.querySelector(`#${list.id}`);
      return old?.isEqualNode(list) ? old : list;
    });
    patch(this.lists, lists);
  }
}
