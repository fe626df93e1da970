// The movement pad. Each key shows whether there is a way out on its side.

import { button, part } from "./dom.js";
import { Barrier } from "./protocol.js";

/** @import { Connection } from "./connection.js" */

const KEYS = [
  ["northwest", "NW"],
  ["north", "N"],
  ["northeast", "NE"],
  ["up", "Up"],
  ["west", "W"],
  ["look", "Look"],
  ["east", "E"],
  ["scan", "Scan"],
  ["southwest", "SW"],
  ["south", "S"],
  ["southeast", "SE"],
  ["down", "Down"],
];

/** @param {Connection} connection @param {(command: string) => void} press */
export function showPad(connection, press) {
  for (const [command, label] of KEYS) {
    const key = button({ "aria-label": command }, () => press(command), label);
    part("pad").append(key);
    if (command === "look" || command === "scan") continue;
    connection.on("here", ({ room }) => {
      const way = room?.ways.find(({ direction }) => direction === command);
      const shut = way?.barrier === Barrier.CLOSED_DOOR;
      // In the dark, any of them may be the way out.
      key.disabled = room !== null && !way;
      key.className = shut ? "exit shut" : way ? "exit" : "";
      key.ariaLabel = shut ? `${command}, closed door` : command;
    });
  }
}
