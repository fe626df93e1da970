// What can be done now, as the server tells it: a menu for a thing, and the bar for the moment.

import { button, element, part } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Menu } from "./menu.js" */
/** @import { Action } from "./protocol.js" */

const ASK_AFTER = 60;
const ASK_EVERY = 500;
const ASK_IDLY_EVERY = 2000;
const THE_MOMENT = "";

export class Actions {
  /** @type {Action[]} */
  offered = [];
  /** The player's own buttons. @type {{ label: string, choose: () => void }[]} */
  #pinned = [];
  /** @type {{ thing: string, anchor: Element } | null} */
  #tapped = null;
  #askedAt = -ASK_EVERY;
  #timer = 0;
  #dueAt = Infinity;
  #foe = "";
  #connection;
  #act;

  /** @param {Connection} connection @param {Menu} menu @param {(line: string) => void} act */
  constructor(connection, menu, act) {
    this.#connection = connection;
    this.#act = act;
    connection.on("actions", ({ thing, actions }) => {
      if (thing === THE_MOMENT) {
        // What has just become likeliest, as when a fight begins, must be in sight.
        if (actions[0]?.line !== this.offered[0]?.line) part("offered").scrollLeft = 0;
        this.offered = actions;
        this.#draw();
      } else if (thing === this.#tapped?.thing) {
        const choices = actions.map((each) => ({ ...each, choose: () => act(each.line) }));
        const none = { label: "Nothing can be done with that now", choose: () => {} };
        menu.open(this.#tapped.anchor, choices.length ? choices : [none]);
        this.#tapped = null;
      }
    });
    // Each answer costs the server more than a command, so only the player's own news is urgent.
    connection.on("line", ({ channel }) => channel || this.#refreshWithin(ASK_IDLY_EVERY));
    connection.on("here", () => this.#refreshWithin(ASK_EVERY));
    connection.on("status", () => this.#refreshWithin(ASK_EVERY));
    connection.on("belongings", () => this.#refreshWithin(ASK_EVERY));
    connection.on("opponent", ({ name }) => {
      this.#refreshWithin(name === this.#foe ? ASK_IDLY_EVERY : ASK_EVERY);
      this.#foe = name;
    });
  }

  /** @param {Element} anchor @param {string} thing The word that names it in a command. */
  openFor(anchor, thing) {
    this.#tapped = { thing, anchor };
    this.#inquire(thing);
  }

  /** @param {{ label: string, choose: () => void }[]} buttons */
  pin(buttons) {
    this.#pinned = buttons;
    this.#draw();
  }

  /** @param {string} thing */
  #inquire(thing) {
    if (this.#connection.inGame)
      this.#connection.send("inquire", (out) => out.packLongString(thing));
  }

  /** @param {number} interval Since it last asked. */
  #refreshWithin(interval) {
    const dueAt = Math.max(performance.now() + ASK_AFTER, this.#askedAt + interval);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#dueAt = Infinity;
      this.#askedAt = performance.now();
      this.#inquire(THE_MOMENT);
    }, dueAt - performance.now());
  }

  /** A button that stays is left as it is, and so keeps the focus, or a finger that is on it. */
  #draw() {
    const bar = part("offered");
    const wanted = [
      ...this.#pinned.map(({ label, choose }) => ({ key: label, label, detail: "", choose })),
      ...this.offered.map((each) => ({
        ...each,
        key: `${each.line}\n${each.detail}`,
        choose: () => this.#act(each.line),
      })),
    ];
    const kept = new Map([...bar.querySelectorAll("button")].map((each) => [each.value, each]));
    const buttons = wanted.map(({ key, label, detail, choose }) => {
      const made = kept.get(key) ?? button({ value: key }, () => {}, label, " ");
      if (!kept.has(key) && detail) made.append(element("small", {}, detail));
      made.onclick = choose;
      return made;
    });
    for (const old of kept.values()) if (!buttons.includes(old)) old.remove();
    for (const [index, each] of buttons.entries()) {
      if (bar.children[index] !== each) bar.insertBefore(each, bar.children[index] ?? null);
    }
  }
}
