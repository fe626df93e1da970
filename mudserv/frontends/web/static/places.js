// The list of rooms to walk to, nearest first, which a search narrows.

import { button, element, field, part } from "./dom.js";
import { showBeside } from "./menu.js";

/** @import { Chart } from "./chart.js" */

/** @param {number} count */
export const steps = (count) => `${count} ${count === 1 ? "step" : "steps"}`;

/**
 * @param {Chart} chart
 * @param {(room: number) => void} walkTo
 * @param {(words: string) => void} searchFarther
 */
export function offerPlaces(chart, walkTo, searchFarther) {
  const popover = part("places");
  const row = (/** @type {string} */ name, detail = "", choose = () => {}) => {
    const press = () => {
      popover.hidePopover();
      choose();
    };
    return button({}, press, name, " ", element("small", {}, detail));
  };
  const fill = () => {
    const typed = field("place-words").value.trim();
    const words = typed.toLowerCase().split(" ");
    const rows = [...chart.routes()]
      .slice(1)
      .filter(([{ name }]) => words.every((word) => name.toLowerCase().includes(word)))
      .map(([{ id, name }, route]) => row(name, steps(route.length), () => walkTo(id)));
    if (typed) rows.push(row("Look farther", `for ${typed}`, () => searchFarther(typed)));
    part("place-list").replaceChildren(...(rows.length ? rows : [row("Explore a little first")]));
  };
  part("place-words").addEventListener("input", fill);
  part("place-words").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    part("place-list").querySelector("button")?.click();
  });
  part("walk-to").addEventListener("click", () => {
    field("place-words").value = "";
    fill();
    showBeside(popover, part("walk-to"));
    // A phone's keyboard would cover the list.
    (matchMedia("(pointer: fine)").matches ? part("place-words") : popover).focus();
  });
}
