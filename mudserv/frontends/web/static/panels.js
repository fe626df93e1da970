// The character sheet: who they are, what they have, what affects them, and their group.

import { button, element, part } from "./dom.js";
import { capitalized, sliver } from "./gauges.js";

/** @import { Connection } from "./connection.js" */
/** @import { Commands, Item } from "./protocol.js" */
/** @typedef {(anchor: Element, thing: string) => void} Offer */

/** Adds a titled section to the sheet, and returns its body. @param {string} title */
export function panel(title) {
  const body = element("div");
  const summary = element("summary", {}, title);
  part("sheet").append(element("details", { open: "" }, summary, body));
  return body;
}

/** @param {HTMLElement} body @param {string} empty @param {(Node | string)[][]} rows */
function show(body, empty, rows) {
  const focused = [...body.querySelectorAll("button")].findIndex((b) => b.matches(":focus"));
  const items = rows.map((row) => element("li", {}, ...row));
  body.replaceChildren(items.length ? element("ul", {}, ...items) : element("p", {}, empty));
  const buttons = body.querySelectorAll("button");
  buttons[Math.min(focused, buttons.length - 1)]?.focus();
}

/** Like things share a row. @param {Item[]} items @param {Offer} offer */
function itemRows(items, offer) {
  /** @type {Map<string, { item: Item, count: number }>} */
  const rows = new Map();
  for (const item of items) {
    const key = `${item.slot} ${item.name}`;
    const row = rows.get(key) ?? { item, count: 0 };
    rows.set(key, { ...row, count: row.count + 1 });
  }
  return [...rows.values()].map(({ item, count }) => [
    button(
      { "aria-haspopup": "menu" },
      (anchor) => offer(anchor, item.handle),
      element("span", {}, item.name),
      element("small", {}, `${item.slot}${count > 1 ? ` ×${count}` : ""}`),
    ),
  ]);
}

/** @param {Commands["status"]} status */
function showStatus({ name, calling, position, facts }) {
  part("name").textContent = name;
  part("calling").textContent = capitalized(calling ? `${calling}, ${position}` : position);
  const rows = facts.map(({ label, value }) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value)),
  );
  part("facts").replaceChildren(...rows);
}

/** @param {number} seconds */
function clockFace(seconds) {
  const whole = Math.max(0, Math.round(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {Connection} connection @param {HTMLElement} body */
function showAffects(connection, body) {
  /** When each clock runs out. @type {Map<HTMLElement, number>} */
  const clocks = new Map();
  connection.on("affects", (affects) => {
    clocks.clear();
    const rows = affects.map(({ name, seconds }) => {
      const clock = element("small", {}, seconds < 0 ? "lasting" : clockFace(seconds));
      if (seconds >= 0) clocks.set(clock, Date.now() + 1000 * seconds);
      return [element("span", {}, name), clock];
    });
    show(body, "Nothing affects you.", rows);
  });
  // Only the figures change: a list built anew would lose a screen reader its place.
  setInterval(() => {
    for (const [clock, ends] of clocks) clock.textContent = clockFace((ends - Date.now()) / 1000);
  }, 1000);
}

/** @param {Commands["party"][number]} member */
function memberRow({ name, level, pools }) {
  const slivers = pools.map(({ pool, percent }) => sliver(pool, name, percent));
  return [
    element("span", {}, name),
    element("small", {}, level ? `level ${level}` : ""),
    element("span", { class: "slivers" }, ...slivers),
  ];
}

/** @param {Connection} connection @param {Offer} offer */
export function showPanels(connection, offer) {
  const [carried, worn, affects, group] = ["Inventory", "Equipment", "Effects", "Group"].map(panel);
  connection.on("status", showStatus);
  connection.on("belongings", (belongings) => {
    show(worn, "You are wearing nothing.", itemRows(belongings.worn, offer));
    show(carried, "Your hands are empty.", itemRows(belongings.carried, offer));
  });
  showAffects(connection, affects);
  connection.on("party", (members) => show(group, "You travel alone.", members.map(memberRow)));
}
