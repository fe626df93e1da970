// Talk, kept apart from the story: a tab for all of it, and one for each channel heard.

import { button, element, part } from "./dom.js";
import { Log } from "./log.js";

/** @import { Entry } from "./log.js" */
/** @typedef {{ tab: HTMLElement, badge: HTMLElement, lines: Entry[] }} Channel */

const ALL = "all";
const MAX_LINES = 300;
const MAX_RECENT = 100;

export class Chat {
  #log;
  #title = document.title;
  /** @type {Map<string, Channel>} */
  #channels = new Map();
  #chosen = ALL;
  #marking = false;

  /** @param {(anchor: Element, actions: string[]) => void} offer */
  constructor(offer) {
    this.#log = new Log(part("talk"), MAX_LINES, offer);
    for (const name of [ALL, "say", "tell"]) this.#channel(name);
    this.#choose(ALL);
    part("channels").addEventListener("keydown", ({ key }) => {
      const names = [...this.#channels.keys()];
      const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
      const next = step && names.at((names.indexOf(this.#chosen) + step) % names.length);
      if (next) this.#choose(next).focus();
    });
    this.#log.onBehind = () => this.#mark();
    new ResizeObserver(() => this.#mark()).observe(part("talk"));
    document.addEventListener("visibilitychange", () => this.#mark());
  }

  /** What a reload brings back. A busy channel does not crowd out the tells. */
  get recent() {
    const [all, tells] = [ALL, "tell"].map((name) => this.#channel(name).lines.slice(-MAX_RECENT));
    return [...tells.filter((line) => !all.includes(line)), ...all];
  }

  /** @param {Entry} line */
  add(line) {
    for (const name of new Set([ALL, line.channel])) {
      const channel = this.#channel(name);
      if (channel.lines.push(line) > MAX_LINES) channel.lines.shift();
      if (name === this.#chosen) this.#log.add(line);
    }
    // Once for a whole message, as it has the browser work out what is visible.
    if (!this.#marking) queueMicrotask(() => this.#mark());
    this.#marking = true;
  }

  /** @param {string} name */
  #channel(name) {
    let channel = this.#channels.get(name);
    if (!channel) {
      const badge = element("span", { class: "badge" });
      const attributes = { role: "tab", tabindex: -1, "aria-selected": "false" };
      const tab = button(attributes, () => this.#choose(name), name, badge);
      channel = { tab, badge, lines: [] };
      this.#channels.set(name, channel);
      part("channels").append(tab);
    }
    return channel;
  }

  /** @param {string} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    for (const [name, { tab }] of this.#channels) {
      tab.ariaSelected = String(name === chosen);
      tab.tabIndex = name === chosen ? 0 : -1;
    }
    const { lines, tab } = this.#channel(chosen);
    this.#log.clear();
    for (const line of lines) this.#log.add(line);
    this.#log.follow();
    this.#mark();
    return tab;
  }

  /** A line is read once it has been in view, on its own tab or among all of them. */
  #mark() {
    this.#marking = false;
    const inView = !document.hidden && this.#log.following && part("talk").checkVisibility();
    if (inView) for (const line of this.#channel(this.#chosen).lines) line.unread = false;
    let total = 0;
    for (const [name, { badge, lines }] of this.#channels) {
      const unread = name === ALL ? 0 : lines.filter((line) => line.unread).length;
      setBadge(badge, unread);
      total += unread;
    }
    setBadge(part("unread"), total);
    const title = document.hidden && total ? `(${total}) ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
  }
}

/** @param {HTMLElement} badge @param {number} count */
function setBadge(badge, count) {
  const text = count > 99 ? "99+" : String(count || "");
  if (badge.textContent !== text) badge.textContent = text;
}
