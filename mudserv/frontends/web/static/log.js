// A pane of game text, which follows the newest line unless it is being read further up.

import { element } from "./dom.js";
import { ACTIONS_OF, Layout, NO_COLOR, unpinned } from "./protocol.js";

/** @import { Line, Span } from "./protocol.js" */
/** @typedef {Line & { kind?: string, silent?: boolean, unread?: boolean }} Entry
 * `kind` is its classes. A screen reader does not announce one that is `silent`. */

// Lines are kept in blocks, so that adding or dropping some lays out only one block.
const LINES_PER_BLOCK = 50;
const LINES_PER_FRAME = 50;
const MAX_RECENT = 150;
const TRUE_COLOR = 1 << 24;
const EMPHASES = ["bold", "italic", "underline"];
const REVERSE = 8;

/** @type {WeakMap<EventTarget, string[]>} */
const actionsOf = new WeakMap();

/** @type {WeakMap<Entry, HTMLElement>} */
const drawn = new WeakMap();

/** @param {number} color */
const cssColor = (color) =>
  color & TRUE_COLOR ? `#${color.toString(16).slice(1)}` : `var(--c${color})`;

/** @param {Span} span */
export function styled({ text, color, background, emphasis, actions }) {
  if (color === NO_COLOR && background === NO_COLOR && !emphasis && !actions.length) return text;
  const made = element("span", {}, text);
  made.classList.add(...EMPHASES.filter((_, bit) => emphasis & (1 << bit)));
  const reversed = emphasis & REVERSE;
  const [ink, paper] = reversed ? [background, color] : [color, background];
  if (reversed || paper !== NO_COLOR) {
    made.classList.add("painted");
    made.style.setProperty("--paint", paper === NO_COLOR ? "var(--ink)" : cssColor(paper));
  }
  if (ink !== NO_COLOR) {
    made.classList.add(ink & TRUE_COLOR ? "tinted" : "colored");
    made.style.setProperty("--tint", cssColor(ink));
  }
  if (actions.length) {
    // Out of the tab order: there are thousands, and each is a command that can be typed.
    Object.assign(made, { role: "button", tabIndex: -1 });
    if (!actions[0].startsWith(ACTIONS_OF)) made.title = actions.map(unpinned).join(", ");
    actionsOf.set(made, actions);
  }
  return made;
}

/** A line of the page's own. @param {string} text @param {string} kind @returns {Entry} */
export function note(text, kind) {
  const plain = { color: NO_COLOR, background: NO_COLOR, emphasis: 0, suggested: false };
  const span = { text, ...plain, actions: [] };
  return { layout: Layout.PROSE, channel: "", spans: [span], kind };
}

export class Log {
  #pane;
  #mostLines;
  /** @type {Entry[]} */
  #waiting = [];
  /** The latest lines, which a reload brings back. @type {Entry[]} */
  recent = [];
  #linesInBlock = 0;
  #following = true;
  #scrolledTo = 0;
  #size = "";
  #frame = 0;
  /** Told whether there is newer text below what is being read. @param {boolean} _behind */
  onBehind = (_behind) => {};

  /**
   * @param {HTMLElement} pane
   * @param {number} mostLines
   * @param {(anchor: Element, actions: string[]) => void} offer
   */
  constructor(pane, mostLines, offer) {
    this.#pane = pane;
    this.#mostLines = mostLines;
    pane.addEventListener("scroll", () => this.#noticeScroll());
    pane.addEventListener("click", ({ target }) => {
      if (target instanceof Element && actionsOf.has(target)) {
        offer(target, actionsOf.get(target) ?? []);
      }
    });
    new ResizeObserver(() => {
      this.#noticeScroll();
      if (this.#following) this.follow();
    }).observe(pane);
  }

  /** @param {Entry} entry */
  add(entry) {
    if (this.recent.push(entry) > MAX_RECENT) this.recent.shift();
    // A hidden tab draws no frames, so the queue needs a bound of its own.
    if (this.#waiting.push(entry) >= 2 * this.#mostLines) this.#waiting.splice(0, this.#mostLines);
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** @param {Entry} entry @param {string} kind */
  restyle(entry, kind) {
    entry.kind = kind;
    drawn.get(entry)?.setAttribute("class", kind);
  }

  get following() {
    return this.#following;
  }

  clear() {
    this.#waiting = [];
    this.#pane.replaceChildren();
  }

  follow() {
    this.#following = true;
    this.#scrollTo(this.#pane.scrollHeight);
    this.onBehind(false);
  }

  /** @param {number} pages */
  scroll(pages) {
    this.#pane.scrollBy(0, pages * this.#pane.clientHeight * 0.85);
  }

  /** @param {number} top */
  #scrollTo(top) {
    this.#pane.scrollTop = top;
    this.#scrolledTo = this.#pane.scrollTop;
  }

  /** Only the reader's moving up stops the following. A change of size scrolls the pane too. */
  #noticeScroll() {
    const { scrollHeight, scrollTop, clientHeight, clientWidth } = this.#pane;
    const size = `${clientWidth} ${clientHeight}`;
    if (scrollHeight - scrollTop - clientHeight < 8) {
      this.#following = true;
      this.onBehind(false);
    } else if (scrollTop < this.#scrolledTo && size === this.#size) this.#following = false;
    this.#size = size;
    this.#scrolledTo = scrollTop;
  }

  #draw() {
    this.#noticeScroll();
    const due = this.#waiting.splice(0, LINES_PER_FRAME);
    const tables = new Set(due.map((entry) => this.#append(entry)));
    this.#trim();
    for (const table of tables) {
      if (table && table.scrollWidth > table.clientWidth) table.tabIndex = 0;
    }
    if (this.#following) this.follow();
    else this.onBehind(true);
    this.#frame = this.#waiting.length ? requestAnimationFrame(() => this.#draw()) : 0;
  }

  /** Returns the table that it became a row of, if any. @param {Entry} entry */
  #append(entry) {
    const { layout, spans, channel, kind, silent } = entry;
    let block = this.#pane.lastElementChild;
    // A table scrolls as one, and a heading sits close under the command that brought it.
    const clings = layout !== Layout.PROSE && !channel;
    if (!block || this.#linesInBlock >= LINES_PER_BLOCK * (clings ? 2 : 1)) {
      block = this.#pane.appendChild(element("div"));
      this.#linesInBlock = 0;
    }
    this.#linesInBlock++;
    const line = element(layout === Layout.HEADING ? "h2" : "p", {}, ...spans.map(styled));
    if (kind || channel) line.className = `${kind ?? ""} ${channel && "talk"}`.trim();
    if (kind) drawn.set(entry, line);
    // A screen reader has spoken a command as it was typed or chosen.
    if (silent || kind?.startsWith("echo")) line.ariaLive = "off";
    if (layout === Layout.ART || !spans.length) line.ariaHidden = "true";
    if (layout !== Layout.FIXED && layout !== Layout.ART) {
      block.append(line);
      return null;
    }
    const last = block.lastElementChild;
    const table =
      last instanceof HTMLDivElement ? last : block.appendChild(element("div", { class: "rows" }));
    table.append(line);
    const columns = Number(table.style.getPropertyValue("--columns"));
    table.style.setProperty("--columns", String(Math.max(columns, line.textContent.length)));
    return table;
  }

  /** A reader is allowed twice the scrollback, and keeps their place when even that is full. */
  #trim() {
    const pane = this.#pane;
    const most = (this.#mostLines / LINES_PER_BLOCK) * (this.#following ? 1 : 2);
    if (pane.childElementCount <= most) return;
    const fromEnd = this.#following ? 0 : pane.scrollHeight - pane.scrollTop;
    while (pane.childElementCount > most) pane.firstElementChild?.remove();
    if (fromEnd) this.#scrollTo(pane.scrollHeight - fromEnd);
  }
}
