// Handles on the map, around the room being edited, that dig a new room or link to a neighbor.

import { ask, NAME } from "./dialog.js";

/** @import { Studio } from "./studio.js" */
/** @import { Placed } from "../../frontends/web/static/chart.js" */

/** @type {Record<string, [number, number]>} */
const HANDLES = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };
const PLUS = "M-4 0H4M0-4V4";
const LINK = "M-3.5 0H3.5M-1.5-2-3.5 0-1.5 2M1.5-2 3.5 0 1.5 2";

/** @param {Studio} studio @param {Element} layer @param {number} level */
export function drawHandles(studio, layer, level) {
  const { map, shape, point, directionAt } = studio.api;
  const { id, editable, data } = studio.form;
  const room = map.chart.rooms.get(Number(id));
  if (room?.z !== level) return;
  const { x, y } = point(room);
  layer.append(
    shape("rect", { class: "chosen", x: x - 17, y: y - 17, width: 34, height: 34, rx: 7 }),
  );
  for (const [bearing, [east, north]] of editable ? Object.entries(HANDLES) : []) {
    const direction = directionAt(bearing);
    if (data.exits?.[direction]?.to !== undefined) continue;
    const cell = { x: room.x + east, y: room.y + north, z: level };
    const beyond = [...map.chart.rooms.values()].find(
      ({ x, y, z }) => x === cell.x && y === cell.y && z === level,
    );
    const between = { x: room.x + east / 2, y: room.y + north / 2, z: level };
    layer.append(handle(studio, room, direction, point(beyond ? between : cell), beyond));
  }
}

/** @param {Studio} studio @param {Placed} room @param {string} direction @param {{ x: number, y: number }} at @param {Placed} [beyond] */
function handle(studio, room, direction, { x, y }, beyond) {
  const { shape } = studio.api;
  const deed = beyond ? `Link ${direction} to ${beyond.name}` : `Dig ${direction}`;
  const made = shape(
    "g",
    {
      class: beyond ? "handle link" : "handle",
      transform: `translate(${x} ${y})`,
      "data-way": direction,
    },
    shape("title", {}, deed),
    shape("circle", { r: beyond ? 7 : 11 }),
    shape("path", { d: beyond ? LINK : PLUS }),
  );
  made.addEventListener("click", () => {
    if (beyond) return studio.run({ line: `link ${room.id} ${direction} ${beyond.id}` });
    ask(studio, deed, "Dig", { name: NAME }, ({ name }) => ({
      line: `dig ${room.id} ${direction} ${name}`,
    }));
  });
  return made;
}
