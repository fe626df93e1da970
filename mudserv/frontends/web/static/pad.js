// The movement pad. Each key shows whether there is a way out on its side, and a fight adds Flee.

import { bearingOf, directionAt, isDirection, STEPS } from "./chart.js";
import { button, element, part, shape } from "./dom.js";
import { Barrier } from "./protocol.js";

/** @import { Connection } from "./connection.js" */

const KEYS = [
  ["northwest", "north", "northeast", "up"],
  ["west", "look", "east", "scan", "flee"],
  ["southwest", "south", "southeast", "down"],
].flatMap((row) => row.map(directionAt));

/** The most letters that a key holds at full size. */
const FITS = 5;

/** An arrow for a compass point, and otherwise the word. @param {string} command */
function face(command) {
  const [east, north] = STEPS[command] ?? [0, 0];
  const own = bearingOf(command) !== command;
  if (own) return command.length > FITS ? element("small", {}, command) : command;
  if (!east && !north) return command;
  const transform = `rotate(${(Math.atan2(east, north) * 180) / Math.PI})`;
  const arrow = shape("path", { d: "M0 6V-6M-5-1 0-6 5-1", transform });
  return shape("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, arrow);
}

/** @param {Connection} connection @param {(command: string) => void} press */
export function showPad(connection, press) {
  for (const command of KEYS) {
    if (command in STEPS && !isDirection(command)) {
      part("pad").append(element("span"));
      continue;
    }
    const key = button(
      { "aria-label": command, value: command },
      () => press(command),
      face(command),
    );
    part("pad").append(key);
    if (!(command in STEPS)) continue;
    connection.on("here", ({ room }) => {
      const way = room?.ways.find(({ direction }) => direction === command);
      const shut = way?.barrier === Barrier.CLOSED_DOOR;
      // In the dark, any of them may be the way out. Not `disabled`, which would drop the focus.
      key.ariaDisabled = String(room !== null && !way);
      key.className = shut ? "exit shut" : way ? "exit" : "";
      key.ariaLabel = shut ? `${command}, closed door` : command;
    });
  }
}
