// A gauge for each of the game's pools, and one for the opponent.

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

/** @param {string} pool */
const wordsOf = (pool) => pool.replaceAll("_", " ");

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} pool @param {string} label @param {...Node} parts */
function meter(pool, label, ...parts) {
  const attributes = { role: "meter", class: "gauge", "data-pool": pool, "aria-label": label };
  return element("span", attributes, ...parts);
}

/** A thin gauge for a list. @param {string} pool @param {string} owner @param {number} percent */
export function sliver(pool, owner, percent) {
  const made = meter(pool, `${owner}'s ${wordsOf(pool)}`);
  fill(made, percent, 100, `${percent}%`);
  return made;
}

/** @param {Connection} connection */
export function showGauges(connection) {
  /** @type {HTMLElement[]} */
  let gauges = [];
  connection.on("vitals", (pools) => {
    if (`${pools.map(({ pool }) => pool)}` !== `${gauges.map(({ dataset }) => dataset.pool)}`) {
      gauges = pools.map(({ pool }) => {
        const label = capitalized(wordsOf(pool));
        return meter(pool, label, element("span", {}, label), element("b"));
      });
      part("gauges").replaceChildren(part("opponent"), ...gauges);
      part("gauges").style.setProperty("--pools", String(pools.length));
    }
    for (const [index, { now, most }] of pools.entries()) {
      fill(gauges[index], now, most, `${now} / ${most}`);
    }
  });
  connection.on("opponent", ({ name, percent }) => {
    part("opponent").hidden = !name;
    part("game").classList.toggle("fighting", name !== "");
    part("opponent-name").textContent = name;
    fill(part("opponent"), percent, 100, `${percent}%`);
  });
}
