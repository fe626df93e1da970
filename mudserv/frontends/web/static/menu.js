// The small menu that a tap opens.

import { button, element, part } from "./dom.js";

/** @typedef {{ label: string, detail?: string, choose: () => unknown }} Choice */

const MARGIN = 8;

/** @param {HTMLElement} popover @param {Element} anchor */
export function showBeside(popover, anchor) {
  popover.style.left = "0"; // Where it was last may leave it too little room to be measured.
  popover.togglePopover(true);
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const fitsBelow = bottom + height + MARGIN < (visualViewport?.height ?? innerHeight);
  popover.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  popover.style.top = `${Math.max(MARGIN, fitsBelow ? bottom + 4 : top - height - 4)}px`;
}

export class Menu {
  #popover = part("menu");
  #openedAt = -Infinity;

  constructor() {
    this.#popover.addEventListener("keydown", (event) => {
      const items = [...this.#popover.querySelectorAll("button")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Tab") this.#popover.hidePopover();
      if (!step) return;
      event.preventDefault();
      items.at((items.findIndex((item) => item.matches(":focus")) + step) % items.length)?.focus();
    });
  }

  /** @param {Element} anchor @param {Choice[]} choices */
  open(anchor, choices) {
    const popover = this.#popover;
    const items = choices.map(({ label, detail, choose }) => {
      const press = () => {
        popover.hidePopover();
        choose();
      };
      return button({ role: "menuitem" }, press, label, " ", element("small", {}, detail ?? ""));
    });
    // A popover that takes focus this way gives it back when it closes.
    items[0]?.setAttribute("autofocus", "");
    popover.replaceChildren(...items);
    showBeside(popover, anchor);
    this.#openedAt = performance.now();
  }

  /** The browser closes it at a second tap, even one that the page drops. @param {number} time */
  keepIfOpenedSince(time) {
    if (this.#openedAt >= time) this.#popover.togglePopover(true);
  }
}
