// Health, mana, movement, and the opponent.

import { element, part } from "./dom.js";

/** @import { Connection } from "./connection.js" */

const LOW = 0.25;

/** @param {HTMLElement} gauge @param {number} now @param {number} most @param {string} text */
function fill(gauge, now, most, text) {
  const share = Math.max(0, Math.min(1, now / Math.max(1, most)));
  gauge.style.setProperty("--share", String(share));
  gauge.classList.toggle("low", share < LOW);
  gauge.ariaValueNow = String(Math.round(100 * share));
  gauge.ariaValueText = text;
  gauge.querySelector("b")?.replaceChildren(text);
}

/** A thin gauge for a list. @param {string} kind @param {string} label @param {number} percent */
export function sliver(kind, label, percent) {
  const made = element("span", { role: "meter", class: `gauge ${kind}`, "aria-label": label });
  fill(made, percent, 100, `${percent}%`);
  return made;
}

/** @param {Connection} connection */
export function showGauges(connection) {
  connection.on("vitals", (vitals) => {
    for (const [name, { now, most }] of Object.entries(vitals)) {
      fill(part(name), now, most, `${now} / ${most}`);
    }
  });
  connection.on("opponent", ({ name, percent }) => {
    part("opponent").hidden = !name;
    part("game").classList.toggle("fighting", name !== "");
    part("opponent-name").textContent = name;
    fill(part("opponent"), percent, 100, `${percent}%`);
  });
}
