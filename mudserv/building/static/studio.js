// The builder's view of the page: the map, with a form beside it.

import { ask, isTyped, titled } from "./controls.js";
import { Digging } from "./digging.js";
import { Fields } from "./fields.js";

/** @import { Api, Form } from "./types.js" */

const KINDS = ["room", "mob", "item", "shop", "quest", "trigger", "help", "zone"];
// The server ignores surveys that come faster than four a second.
const SURVEY_AFTER = 300;

export class Studio {
  #api;
  #digging;
  #toggle;
  #root;
  /** Null while it is closed. @type {Form | null} */
  #form = null;
  /** @type {Set<string>} */
  #unfolded = new Set();
  /** The field of the command in flight, and what has been said since. @type {{ path: string, said: string[] } | null} */
  #awaited = null;
  #here = -1;
  #surveyTimer = 0;
  /** Drawing anew between a press and its release would lose the click. @type {Promise<unknown>} */
  #released = Promise.resolve();

  /** @param {Api} api */
  constructor(api) {
    const { element, button, map } = api;
    this.#api = api;
    this.#digging = new Digging(api, (line) => this.#run(line));
    const flip = () => (this.#form ? this.#close() : this.#run("reveal", "room"));
    this.#toggle = button({ id: "build", "aria-pressed": "false" }, flip, "Build");
    this.#root = element("section", { id: "studio", class: "builder", "aria-label": "Building" });
    const sheet = new URL("building.css", import.meta.url).href;
    document.head.append(element("link", { rel: "stylesheet", href: sheet }));
    document.getElementById("walk-to")?.after(this.#toggle);
    map.drawHooks.push((layer, level) => {
      if (this.#form?.kind === "room") this.#digging.draw(layer, level, this.#form);
    });
    map.tapHooks.push((room) => {
      if (this.#form) this.#run("", `room ${room.id}`);
      return this.#form !== null;
    });
    this.#listen();
  }

  /** @param {boolean} staff */
  allow(staff) {
    this.#toggle.hidden = !staff;
    if (!staff) this.#close();
  }

  /** @param {Form} form */
  async show(form) {
    const awaited = this.#awaited;
    this.#awaited = null;
    await this.#released;
    const same = this.#form?.editor === form.editor;
    this.#form = form;
    if (!same) await this.#leaveEntry();
    this.#setOpen(true);
    this.#draw(form, same, form.accepted ? "" : (awaited?.path ?? ""));
    if (awaited) this.#remark(awaited, form.accepted);
    clearTimeout(this.#surveyTimer);
    this.#surveyTimer = setTimeout(() => this.#api.map.survey(), SURVEY_AFTER);
  }

  #listen() {
    const { connection } = this.#api;
    connection.on("line", ({ spans, channel }) => {
      const text = spans.map((span) => span.text).join("");
      if (this.#awaited && !channel) this.#awaited.said.push(text);
      else if (this.#form && /^Edit \d+:/.test(text)) this.#run("");
    });
    connection.on("here", ({ room }) => {
      if (room && room.id !== this.#here && this.#form?.kind === "room") this.#run("", "room");
      this.#here = room?.id ?? this.#here;
    });
    this.#root.addEventListener("pointerdown", ({ target }) => {
      if (!(target instanceof Element && target.closest("button, summary"))) return;
      this.#released = new Promise((resolve) => {
        for (const end of ["pointerup", "pointercancel"]) {
          addEventListener(end, () => setTimeout(resolve), { once: true });
        }
      });
    });
  }

  /** A tap on the map, or a step, takes no focus from a field. Its draft must still be sent. */
  async #leaveEntry() {
    this.#unfolded.clear();
    const focused = this.#root.querySelector(":focus");
    if (isTyped(focused)) focused.blur();
  }

  #close() {
    this.#form = null;
    this.#setOpen(false);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    const game = document.getElementById("game");
    game?.classList.toggle("building", open);
    if (!open) this.#root.remove();
    else if (!this.#root.isConnected) game?.append(this.#root);
    this.#toggle.setAttribute("aria-pressed", String(open));
    this.#api.map.redraw();
  }

  /** Sends a command, if any, and asks for the form of `entry` as it then is. @param {string} line */
  #run(line, entry = `${this.#form?.kind} ${JSON.stringify(this.#form?.id)}`, path = "") {
    if (line) this.#api.print(line.length > 200 ? `${line.slice(0, 200)}…` : line);
    if (line) this.#awaited = { path, said: [] };
    this.#api.connection.send("edit", (out) => out.packLongString(entry).packVeryLongString(line));
  }

  /** What is being typed, or was refused, outlasts the drawing.
   * @param {Form} form @param {boolean} same @param {string} refused */
  #draw(form, same, refused) {
    const { element } = this.#api;
    const focused = this.#root.querySelector(":focus");
    const old = [...this.#root.querySelectorAll("input, textarea")].filter(isTyped);
    const drafts = old.filter((each) => same && (each === focused || each.name === refused));
    const scrolled = same ? (this.#root.querySelector(".page")?.scrollTop ?? 0) : 0;
    const send = (/** @type {string} */ words, /** @type {string} */ path) =>
      this.#run(`${form.editor} ${words}`, undefined, path);
    const fields = new Fields(this.#api, form, send, this.#unfolded).of(form.shape, form.data);
    const all = element("fieldset", { class: "fields" }, ...fields);
    all.disabled = !form.editable;
    const page = element("div", { class: "page", tabindex: 0 }, all);
    this.#root.replaceChildren(this.#header(form), page, ...this.#suggestions(form));
    page.scrollTop = scrolled;
    /** @param {string | null | undefined} name */
    const named = (name) => this.#root.querySelector(`[name="${CSS.escape(name ?? "")}"]`);
    for (const draft of drafts) {
      const twin = named(draft.name);
      if (!isTyped(twin)) continue;
      if (draft.name === refused) twin.defaultValue = draft.defaultValue;
      if (draft.value !== draft.defaultValue) twin.value = draft.value;
      twin.setSelectionRange(draft.selectionStart, draft.selectionEnd);
    }
    const again = named(focused?.getAttribute("name"));
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /** @param {{ path: string, said: string[] }} awaited @param {boolean} accepted */
  #remark({ path, said }, accepted) {
    const words = accepted ? said.filter((line) => line.startsWith("Note:")) : said;
    if (!words.length) return;
    const field = this.#root.querySelector(`[data-path="${CSS.escape(path)}"]`);
    const remark = this.#api.element("p", { class: "remark", role: "alert" }, words.join("\n"));
    (field ?? this.#root.querySelector("header"))?.append(remark);
    remark.scrollIntoView({ block: "nearest" });
  }

  /** @param {Form} form */
  #suggestions({ names }) {
    const { element } = this.#api;
    return Object.entries(names).map(([kind, known]) => {
      const options = Object.entries(known).map(([value, name]) =>
        element("option", { value }, name),
      );
      return element("datalist", { id: `${kind}-numbers` }, ...options);
    });
  }

  /** @param {Form} form */
  #header(form) {
    const { element, button } = this.#api;
    const tabs = KINDS.map((kind) => {
      const attributes = { "aria-pressed": String(kind === form.kind), name: `tab ${kind}` };
      return button(attributes, () => this.#turnTo(kind, form), titled(kind));
    });
    const known = form.names[form.kind] ?? { [form.id]: form.data.name };
    const options = Object.entries(known).map(([value, name]) =>
      element("option", { value }, value === name ? name : `${value} · ${name}`),
    );
    const picker = element(
      "select",
      { "aria-label": titled(form.kind), name: "picker" },
      ...options,
    );
    picker.value = String(form.id);
    picker.addEventListener("change", () => this.#open(form.kind, picker.value));
    const tools = Object.entries(this.#tools(form)).map(([label, press]) =>
      button({ class: "quiet", name: label }, press, label),
    );
    const note = form.editable
      ? []
      : [element("small", {}, "You may read this, but not change it.")];
    const nav = element("nav", { "aria-label": "Kinds of entry" }, ...tabs);
    return element(
      "header",
      {},
      nav,
      picker,
      element("div", { class: "tools" }, ...tools),
      ...note,
    );
  }

  /** @param {string} kind @param {string} id */
  #open(kind, id) {
    this.#run("", `${kind} ${kind === "help" ? JSON.stringify(id) : id}`);
  }

  /** @param {string} kind @param {Form} form */
  #turnTo(kind, form) {
    const [first] = kind === "zone" ? [String(form.zone)] : Object.keys(form.names[kind]);
    if (kind === "room") this.#run("", "room");
    else if (first) this.#open(kind, first);
    else this.#make(kind, form);
  }

  /** @param {string} kind @param {Form} form */
  async #make(kind, { editors }) {
    const name = { form: "text", required: true };
    const answers = await ask(this.#api, `New ${kind}`, "Make", kind === "shop" ? {} : { name });
    if (answers) this.#run(`${editors[kind]} new ${answers.name ?? ""}`.trim(), `latest ${kind}`);
  }

  /** @param {Form} form @returns {Record<string, () => unknown>} */
  #tools(form) {
    const { kind, id, editor, editable } = form;
    const remove = async () => {
      const sure = await ask(this.#api, `Delete ${kind} ${id}?`, "Delete", {});
      if (sure) this.#run(`${editor} delete`);
    };
    const go = kind === "room" && { "Go there": () => this.#api.command(`goto ${id}`) };
    if (!editable) return { ...go };
    return {
      ...(kind === "room" && this.#digging.tools(form)),
      ...go,
      ...((kind === "mob" || kind === "item") && { Load: () => this.#run(`load ${kind} ${id}`) }),
      ...(kind === "zone" && { Reset: () => this.#run(`zreset ${id}`) }),
      ...(kind === "zone" && { Check: () => this.#api.command(`zcheck ${id}`) }),
      "New…": () => this.#make(kind, form),
      ...(kind !== "help" && { Copy: () => this.#run(`${editor} copy`, `latest ${kind}`) }),
      "Delete…": remove,
      Undo: () => this.#run("undo"),
    };
  }
}
