// What has been typed into a field and is not saved yet. It stays until it is saved or discarded.

import { read, write } from "./controls.js";

/** @import { Control } from "./controls.js" */
/** @import { Studio } from "./studio.js" */
/** @import { Address, Edit, Outcome } from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {Address} address
 * @property {string} path
 * @property {string} value
 * @property {number} revision That of the form in which the typing began.
 * @property {string} [sent] The value that was last sent.
 * @property {Outcome} [refusal]
 */

export class Drafts {
  #studio;
  /** How each control's value becomes a command. @type {WeakMap<Element, () => string | null>} */
  #lines = new WeakMap();
  /** The refusals that have been scrolled into view once. @type {WeakSet<Outcome>} */
  #shown = new WeakSet();

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  get #all() {
    return this.#studio.outbox.work.drafts;
  }

  /** @param {string} path */
  #key(path) {
    return `${this.#studio.form.address.join(" ")} ${path}`;
  }

  /** `line` may throw a reason, or return null if it has taken the change over.
   * @param {Control} input @param {() => string | null} line */
  bind(input, line) {
    input.dataset.saved = read(input);
    this.#lines.set(input, line);
    input.addEventListener("input", () => this.#note(input));
    // Removing a control blurs it too, and that is no sign that its text is finished.
    const leave = () => queueMicrotask(() => input.isConnected && this.#send(input));
    input.addEventListener("change", leave);
    input.addEventListener("blur", leave);
  }

  /** @param {Control} input */
  #note(input) {
    const { address, revision } = this.#studio.form;
    const key = this.#key(input.name);
    this.#all[key] ??= { address, path: input.name, value: "", revision };
    this.#all[key].value = read(input);
    this.#studio.outbox.work.save();
  }

  /** @param {Control} input */
  #send(input) {
    const key = this.#key(input.name);
    const draft = this.#all[key];
    if (!draft || draft.sent === draft.value) return;
    const unchanged = draft.value === input.dataset.saved && !this.#isQueued(key);
    try {
      const line = unchanged ? null : this.#lines.get(input)?.();
      if (!line) return this.#discard(key);
      Object.assign(draft, { sent: draft.value, refusal: undefined });
      const { address, path, revision } = draft;
      const basis = /** @type {Edit["basis"]} */ ([address, path, revision]);
      this.#studio.run({ line, basis, draft: [key, draft.value] });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      draft.refusal = { accepted: false, reason: error.message };
    }
    this.#studio.repaint();
  }

  /** @param {string} key */
  #isQueued(key) {
    return this.#studio.outbox.work.queue.some(({ draft }) => draft?.[0] === key);
  }

  /** @param {string} key */
  #discard(key) {
    delete this.#all[key];
    this.#studio.outbox.work.save();
    this.#studio.repaint();
  }

  /** @param {Edit} edit @param {Outcome} outcome */
  settle({ draft: [key, value] = ["", ""] }, outcome) {
    const draft = this.#all[key];
    if (!draft) return;
    if (!outcome.accepted) draft.refusal = outcome;
    else if (draft.value === value) delete this.#all[key];
  }

  /** Puts each draft in its field, and those that have none in `tray`.
   * @param {HTMLElement} root @param {HTMLElement} tray */
  paint(root, tray) {
    const homeless = new Map(Object.entries(this.#all));
    for (const old of root.querySelectorAll(".remark.draft")) old.remove();
    for (const input of /** @type {NodeListOf<Control>} */ (
      root.querySelectorAll("[data-saved]")
    )) {
      const key = this.#key(input.name);
      const draft = homeless.get(key);
      homeless.delete(key);
      write(input, draft?.value ?? input.dataset.saved ?? "");
      input.ariaInvalid = draft?.refusal ? "true" : null;
      if (!draft) continue;
      const remark = this.#remark(key, draft, input);
      input.closest(".field")?.append(...remark);
      if (draft.refusal && !this.#shown.has(draft.refusal)) {
        this.#shown.add(draft.refusal);
        remark[0].scrollIntoView({ block: "nearest" });
      }
    }
    const strays = [...homeless].filter(([key]) => !this.#isQueued(key));
    tray.replaceChildren(...strays.map(([key, draft]) => this.#stray(key, draft)));
  }

  /** @param {string} key @param {Draft} draft @param {Control} input */
  #remark(key, draft, input) {
    const { api, outbox } = this.#studio;
    const { refusal } = draft;
    const save = () => {
      Object.assign(draft, { sent: undefined, revision: this.#studio.form.revision });
      this.#send(input);
    };
    /** @param {string} text @param {...Node} tools */
    const remark = (text, ...tools) => [
      api.element("div", { class: "remark draft", role: "alert" }, `${text} `, ...tools),
    ];
    /** @param {string} label @param {() => void} press */
    const tool = (label, press) => api.button({ class: "quiet" }, press, label);
    const discard = (label = "Discard") => tool(label, () => this.#discard(key));
    if (refusal?.conflict) {
      const theirs = `${refusal.reason} It now says: ${input.dataset.saved || "nothing"}\n`;
      return remark(theirs, tool("Save mine", save), discard("Keep theirs"));
    }
    if (refusal) return remark(refusal.reason, discard());
    if (this.#isQueued(key)) return outbox.online ? [] : remark("Not saved yet.");
    if (input === document.activeElement) return [];
    const retry = () => this.#send(input);
    return remark("Not saved yet.", tool("Save", retry), discard());
  }

  /** @param {string} key @param {Draft} draft */
  #stray(key, { address, path, value, refusal }) {
    const { element, button } = this.#studio.api;
    const what = `${path.replaceAll(".", " ")} of ${address[1]} ${address[2]}`;
    const text = element("textarea", { readonly: "", "aria-label": what }, value);
    return element(
      "div",
      { class: "remark" },
      `Not saved: ${what}. ${refusal?.reason ?? ""}`,
      text,
      button({ class: "quiet" }, () => this.#studio.run({ show: address }), "Open"),
      button({ class: "quiet" }, () => this.#discard(key), "Discard"),
    );
  }
}
