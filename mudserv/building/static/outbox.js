// Edits on their way to the server: one at a time, in order, and sent until they are answered.

/** @import { Api, Address, Edit, Outcome } from "./types.js" */
/** @import { Draft } from "./drafts.js" */

const RESEND_AFTER = 5000;

/** One character's unfinished work, which outlasts a reload of the tab. */
export class Work {
  /** @type {Edit[]} */
  queue = [];
  /** @type {Record<string, Draft>} */
  drafts = {};
  /** What has been typed into dialogs, by title. @type {Record<string, Record<string, string>>} */
  dialogs = {};
  /** Null while the forms are closed. @type {Address | string | null} */
  showing = null;

  /** @param {string} owner */
  constructor(owner) {
    this.key = `mudserv.building.${owner}`;
    try {
      Object.assign(this, JSON.parse(sessionStorage[this.key] ?? "{}"));
    } catch {
      // A browser that blocks site data keeps the work only until a reload.
    }
  }

  save() {
    try {
      sessionStorage[this.key] = JSON.stringify(this);
    } catch {
      // As above.
    }
  }
}

export class Outbox {
  work = new Work("");
  online = false;
  #api;
  /** The game's latest line, which after a refusal is its reason. */
  #said = "";
  #timer = 0;
  /** What was on show when the first edit was sent. @type {Work["showing"]} */
  #shown = null;
  /** @type {Map<string, (outcome: Outcome) => void>} */
  #waiting = new Map();

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    api.connection.on("line", ({ spans, channel }) => {
      if (!channel) this.#said = spans.map((span) => span.text).join("");
    });
  }

  /** @param {boolean} online */
  connect(online) {
    this.online = online;
    this.#sendFirst();
  }

  /** @param {Edit} edit @returns {Promise<Outcome>} */
  push(edit) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const first = this.work.queue.push({ ...edit, id }) === 1;
    this.work.save();
    if (first) this.#sendFirst();
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** Asks for the form anew, unless an answer that is still to be asked for will bring it. */
  refresh() {
    if (this.work.showing && this.work.queue.length < 2) this.push({});
  }

  /** For a request whose loss does no harm. @param {object} request */
  send(request) {
    if (!this.online) return;
    this.#api.connection.send("edit", (out) => out.packVeryLongString(JSON.stringify(request)));
  }

  /**
   * Returns the edit and its outcome, or null for the second answer to one that was sent twice.
   * @param {{ id: string, accepted: boolean, changed_by: string }} answer
   */
  settle({ id, accepted, changed_by }) {
    const [edit] = this.work.queue;
    if (edit?.id !== id) return null;
    this.work.queue.shift();
    const reason = changed_by ? `${changed_by} changed this meanwhile.` : this.#said;
    const outcome = { accepted, reason: accepted ? "" : reason, conflict: Boolean(changed_by) };
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    waiter?.(outcome);
    queueMicrotask(() => this.#sendFirst());
    // A typed `form` can change what is on show while an edit that names the old form is on its way.
    const overtaken = !edit.show && !edit.next && this.#shown !== this.work.showing;
    return { edit, outcome, overtaken };
  }

  #sendFirst() {
    clearTimeout(this.#timer);
    const [edit] = this.work.queue;
    if (!edit || !this.online) return;
    this.#shown = this.work.showing;
    this.send({ type: "edit", show: this.#shown ?? "room", ...edit, draft: undefined });
    this.#timer = setTimeout(() => this.#sendFirst(), RESEND_AFTER);
  }
}
