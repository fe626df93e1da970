// The builder's view of the page: the map, with a form beside it.

import { capital, patch } from "./controls.js";
import { drawHandles } from "./digging.js";
import { Drafts } from "./drafts.js";
import { Fields } from "./fields.js";
import { headerOf } from "./header.js";
import { Names } from "./names.js";
import { Outbox, Work } from "./outbox.js";
import { historyOf, sectionsOf } from "./sections.js";

/** @import { Api, Edit, Form } from "./types.js" */

// The server ignores surveys that come faster than four a second.
const SURVEY_AFTER = 300;

export class Studio {
  /** The form on show. Nothing reads it before the first has come. */
  form = /** @type {Form} */ (/** @type {unknown} */ (null));
  here = -1;
  #owner = "";
  #toggle;
  #parts;
  /** Each part's markup as it was made, by which an unchanged one is known. @type {WeakMap<Element, string>} */
  #made = new WeakMap();
  /** Says whether an edit's refusal is shown elsewhere, by its line. @type {Map<string, () => boolean>} */
  #shownElsewhere = new Map();
  #surveyTimer = 0;
  /** Drawing anew between a press and its release would lose the click. @type {Promise<unknown>} */
  #released = Promise.resolve();

  /** @param {Api} api */
  constructor(api) {
    const { element, button, map } = api;
    this.api = api;
    this.outbox = new Outbox(api);
    this.drafts = new Drafts(this);
    this.names = new Names(this);
    this.fields = new Fields(this);
    this.#parts = frame(api);
    this.#parts.root.append(this.names.lists);
    const flip = () => (this.#isOpen ? this.close() : this.run({ line: "reveal", show: "room" }));
    this.#toggle = button({ id: "build", "aria-pressed": "false" }, flip, "Build");
    const sheet = new URL("building.css", import.meta.url).href;
    document.head.append(element("link", { rel: "stylesheet", href: sheet }));
    document.getElementById("walk-to")?.after(this.#toggle);
    map.drawHooks.push((layer, level) => this.#showsRoom && drawHandles(this, layer, level));
    map.tapHooks.push((room) => {
      if (this.#isOpen) this.run({ show: `room ${room.id}` });
      return this.#isOpen;
    });
    this.here = map.chart.here?.id ?? -1;
    this.#listen();
  }

  get #isOpen() {
    return this.#parts.root.isConnected;
  }

  get #showsRoom() {
    return this.#isOpen && this.form.kind === "room" && this.form.data !== null;
  }

  /** Takes up a character's work, each time that they are known to be in the game.
   * @param {string} name @param {boolean} staff */
  admit(name, staff) {
    const { outbox } = this;
    this.#toggle.hidden = !staff;
    if (name !== this.#owner || !staff) this.#setOpen(false);
    if (name !== this.#owner) {
      this.#owner = name;
      outbox.work = new Work(name);
    } else if (staff === outbox.online) return;
    outbox.connect(staff);
    outbox.refresh();
    this.repaint();
  }

  /** @param {Edit} edit @param {() => boolean} [isShownElsewhere] */
  run(edit, isShownElsewhere) {
    const { line } = edit;
    if (line) this.api.print(line.length > 200 ? `${line.slice(0, 200)}…` : line);
    if (line && isShownElsewhere) this.#shownElsewhere.set(line, isShownElsewhere);
    if (!edit.draft) this.#parts.notice.textContent = "";
    // A help entry goes by its keywords, so a change to them gives it a new address.
    const renames = /^hedit "[^"]*" (add |remove )?keywords/.test(line ?? "");
    const outcome = this.outbox.push(renames ? { ...edit, next: "latest help" } : edit);
    this.#showProgress();
    return outcome;
  }

  close() {
    this.outbox.work.showing = null;
    this.outbox.work.save();
    this.#setOpen(false);
  }

  /** @param {any} news See `commands/forms.py`. */
  receive(news) {
    if (news.type === "answer") this.#take(news);
    else if (news.type === "found") this.names.add(news.kind, news.names);
    else if (news.type === "checked") this.#report(news.findings);
    else this.outbox.refresh();
  }

  /** @param {{ id: string, accepted: boolean, changed_by: string, form: Form }} answer */
  #take(answer) {
    const { work } = this.outbox;
    const settled = this.outbox.settle(answer);
    if (answer.id && !settled) return;
    if (settled) {
      const { edit, outcome } = settled;
      this.drafts.settle(edit, outcome);
      const elsewhere = edit.draft || this.#shownElsewhere.get(edit.line ?? "")?.();
      this.#shownElsewhere.delete(edit.line ?? "");
      const advice = outcome.conflict ? " Look again, and then try again." : "";
      if (!outcome.accepted && !elsewhere) this.#parts.notice.textContent = outcome.reason + advice;
    }
    if (settled?.overtaken) {
      work.save();
      this.outbox.refresh();
      this.repaint();
      return;
    }
    if (work.showing || !settled || settled.edit.show) work.showing = answer.form.address;
    work.save();
    this.#released.then(() => (work.showing ? this.#show(answer.form) : undefined));
  }

  /** @param {Form} form */
  async #show(form) {
    const { root, header, page, body, report } = this.#parts;
    if (this.form?.editor !== form.editor || !this.#isOpen) {
      // A tap on the map, or a step, takes no focus from a field. Its draft must still be sent.
      const typing = body.querySelector(":focus");
      if (typing instanceof HTMLElement) await typing.blur();
      this.fields.unfolded.clear();
      body.replaceChildren();
      if (this.form?.zone !== form.zone) report.replaceChildren();
      page.scrollTop = 0;
    }
    this.form = form;
    this.names.take(form);
    this.#setOpen(true);
    const focused = /** @type {HTMLInputElement | null} */ (root.querySelector(":focus"));
    this.#redraw(header, headerOf(this, form));
    this.#redraw(body, this.#bodyOf(form));
    body.disabled = !form.editable;
    this.#paint();
    if (focused && !focused.isConnected) this.#refocus(focused);
    clearTimeout(this.#surveyTimer);
    this.#surveyTimer = setTimeout(() => this.api.map.survey(), SURVEY_AFTER);
  }

  /** @param {Form} form */
  #bodyOf(form) {
    const { element } = this.api;
    const gone = `This ${form.kind} has been deleted. Undo that below to bring it back.`;
    const notes = (form.data ? form.notes : []).map((note) => element("li", {}, capital(note)));
    return [
      ...(form.data ? sectionsOf(this.fields, form) : [element("p", { class: "remark" }, gone)]),
      ...(notes.length ? [this.fields.group("to do", [], [element("ul", {}, ...notes)])] : []),
      historyOf(this.fields, form),
    ];
  }

  /** Only what differs is replaced, so that an open menu or a phone's keyboard is left alone.
   * @param {Element} parent @param {Element[]} parts */
  #redraw(parent, parts) {
    const old = new Map([...parent.children].map((part) => [this.#made.get(part), part]));
    const kept = parts.map((part) => {
      const markup = `${this.form.editor} ${part.outerHTML}`;
      this.#made.set(part, markup);
      const same = old.get(markup);
      old.delete(markup);
      return same ?? part;
    });
    patch(parent, kept);
  }

  /** @param {HTMLInputElement} old */
  #refocus({ name, selectionStart, selectionEnd }) {
    const twin = this.#parts.root.querySelector(`[name="${CSS.escape(name ?? "")}"]`);
    if (!(twin instanceof HTMLElement)) return;
    twin.focus({ preventScroll: true });
    if (typeof selectionStart !== "number") return;
    /** @type {HTMLInputElement} */ (twin).setSelectionRange(selectionStart, selectionEnd);
    this.#paint();
  }

  repaint() {
    this.#released.then(() => this.#isOpen && this.#paint());
  }

  #paint() {
    this.drafts.paint(this.#parts.body, this.#parts.tray);
    this.#showProgress();
  }

  #showProgress() {
    const { online, work } = this.outbox;
    const waiting = work.queue.filter(({ line }) => line).length;
    const count = `${waiting} ${waiting === 1 ? "change is" : "changes are"}`;
    const text = waiting && !online ? `${count} not saved yet: waiting for the connection.` : "";
    const { progress, root } = this.#parts;
    if (progress.textContent !== text) progress.textContent = text;
    root.classList.toggle("saving", waiting > 0);
  }

  /** @param {string[]} findings */
  #report(findings) {
    const { element, button } = this.api;
    const { report, page } = this.#parts;
    const rows = findings.map((text) => {
      const [show] = /^(room|mob|item|shop|quest|recipe|trigger) \d+/.exec(text) ?? [];
      const words = capital(text);
      return element("li", {}, show ? button({}, () => this.run({ show }), words) : words);
    });
    const list = rows.length ? element("ul", {}, ...rows) : element("p", {}, "Nothing is amiss.");
    const close = this.fields.tool("×", () => report.replaceChildren(), "Close the check");
    report.replaceChildren(this.fields.group("check", [close], [list]));
    page.scrollTop = 0;
  }

  #listen() {
    const { connection } = this.api;
    for (const name of /** @type {const} */ (["lost", "goodbye"])) {
      connection.on(name, () => {
        this.outbox.connect(false);
        if (name === "goodbye") this.#setOpen(false);
        this.repaint();
      });
    }
    connection.on("here", ({ room }) => {
      if (room && room.id !== this.here && this.#showsRoom) this.run({ show: "room" });
      this.here = room?.id ?? this.here;
    });
    this.#parts.root.addEventListener("pointerdown", ({ target }) => {
      if (!(target instanceof Element && target.closest("button, summary"))) return;
      this.#released = new Promise((resolve) => {
        // A touch's click comes a moment after its release.
        addEventListener("click", () => setTimeout(resolve), { once: true, capture: true });
        for (const end of ["pointerup", "pointercancel"]) {
          addEventListener(end, () => setTimeout(resolve, 100), { once: true });
        }
      });
    });
  }

  /** @param {boolean} open */
  #setOpen(open) {
    const game = document.getElementById("game");
    const { root } = this.#parts;
    game?.classList.toggle("building", open);
    game?.classList.toggle("mapless", open && this.form.kind !== "room");
    if (!open) root.remove();
    else if (!root.isConnected) game?.append(root);
    this.#toggle.setAttribute("aria-pressed", String(open));
    this.api.map.redraw();
  }
}

/** The parts that stay while forms come and go. @param {Api} api */
function frame({ element }) {
  const header = element("header");
  const progress = element("p", { class: "remark", role: "status" });
  const notice = element("p", { class: "remark", role: "alert" });
  const tray = element("div", { class: "tray" });
  const report = element("div", { class: "report", "aria-live": "polite" });
  const body = element("fieldset", { class: "fields" });
  const page = element("div", { class: "page", tabindex: 0 }, tray, report, body);
  const title = element("h2", { class: "unseen" }, "Building");
  const attributes = { id: "studio", class: "builder", "aria-label": "Building" };
  const root = element("section", attributes, title, header, progress, notice, page);
  return { root, header, progress, notice, tray, report, body, page };
}
