// One level of a chart, as SVG.

import { bearingOf, heads, STEPS } from "./chart.js";
import { shape } from "./dom.js";
import { Barrier, NO_ROOM } from "./protocol.js";

/** @import { Chart, Place, Placed } from "./chart.js" */
/** @import { Way } from "./protocol.js" */

const CELL = 46;
const HALF_ROOM = 13;
const STUB = 22;

const WAVES = "M-7-2q2.3-3 4.7 0t4.6 0 4.7 0M-7 4q2.3-3 4.7 0t4.6 0 4.7 0";
/** @type {Record<string, string>} */
const GLYPHS = {
  city: "M-6-3H-1M2-3H6M-6 3h3M0 3H6",
  field: "M-5 4l-1-4M-2 4v-7M1 4l2-5M5 4l1-3",
  forest: "M0 7V4M-5 4 0-7 5 4Z",
  hills: "M-8 4q4-9 8 0M-1 1q4-9 9 3",
  mountain: "M-8 5-2-6 2 1 4-2 8 5",
  desert: "M-7 4q4-4 8-1t6-1M3-5a1.5 1.5 0 1 0 .1 0",
  shallow_water: "M-7 1q2.3-3 4.7 0t4.6 0 4.7 0",
  deep_water: WAVES,
  underwater: WAVES,
  air: "M-7-2H3a2 2 0 1 0-2-2M-5 2H5a2 2 0 1 1-2 2",
};
const CROSS = "M-5-5 5 5M5-5-5 5";
/** @type {Record<string, string>} */
const STAIRS = { up: "M8-9h10l-5-8z", down: "M8 9h10l-5 8z" };

/** @param {Place} place */
export const point = ({ x, y }) => ({ x: x * CELL, y: -y * CELL });

/** @param {Place} place */
const at = (place) => `translate(${point(place).x} ${point(place).y})`;

/** @param {Placed} room @param {boolean} onRoute */
function drawRoom(room, onRoute) {
  const size = { x: -HALF_ROOM, y: -HALF_ROOM, width: 2 * HALF_ROOM, height: 2 * HALF_ROOM };
  const glyph = room.deadly ? CROSS : GLYPHS[room.terrain];
  const kind = `room ${room.deadly ? "deadly" : room.terrain}${onRoute ? " route" : ""}`;
  return shape(
    "g",
    { class: kind, transform: at(room), "data-room": room.id },
    shape("title", {}, room.name),
    shape("circle", { r: CELL / 2, class: "reach" }),
    shape("rect", { ...size, rx: room.terrain === "inside" ? 2 : 8 }),
    ...(glyph ? [shape("path", { d: glyph, class: "glyph" })] : []),
    ...room.ways
      .filter(({ direction }) => bearingOf(direction) in STAIRS)
      .map(({ direction, to }) =>
        shape("path", {
          d: STAIRS[bearingOf(direction)],
          class: to === NO_ROOM ? "stairs untried" : "stairs",
        }),
      ),
  );
}

/** A passage, drawn from its room outward. @param {Chart} chart @param {Placed} room @param {Way} way */
function drawWay(chart, room, way) {
  const [east, north] = STEPS[way.direction];
  const target = chart.rooms.get(way.to);
  const straight = target && heads(room, target, way.direction);
  const stride = Math.hypot(east, north);
  const full = straight ? Math.hypot(target.x - room.x, target.y - room.y) * CELL : 0;
  const length = straight ? full / (way.returns ? 2 : 1) : STUB * stride;
  const kind = straight ? "" : way.to === NO_ROOM ? "unexplored" : "winding";
  /** @type {SVGElement[]} */
  const parts = [shape("path", { d: `M0 0H${length}` })];
  if (kind === "unexplored") parts.push(shape("circle", { cx: length, r: 2.2 }));
  if (straight && !way.returns) {
    parts.push(shape("path", { d: `M${full - HALF_ROOM * stride - 7} -4l5 4-5 4`, class: "tip" }));
  }
  if (way.barrier !== Barrier.NONE) {
    const shut = way.barrier === Barrier.CLOSED_DOOR && room === chart.here;
    const x = (straight ? (CELL / 2) * stride : HALF_ROOM * stride + 5) - 2;
    parts.push(
      shape("rect", { x, y: -6, width: 4, height: 12, class: shut ? "door shut" : "door" }),
    );
  }
  const angle = (Math.atan2(-north, east) * 180) / Math.PI;
  return shape("g", { class: `way ${kind}`, transform: `${at(room)} rotate(${angle})` }, ...parts);
}

/** A loose thread to where a winding passage really ends. @param {Placed} room @param {Way} way @param {Placed} target */
function drawThread(room, way, target) {
  const [east, north] = STEPS[way.direction];
  const [from, to] = [point(room), point(target)];
  const start = `${from.x + east * STUB} ${from.y - north * STUB}`;
  const bend = `${from.x + east * CELL + north * 14} ${from.y - north * CELL + east * 14}`;
  return shape("path", { class: "thread", d: `M${start}Q${bend} ${to.x} ${to.y}` });
}

/** @param {Chart} chart @param {number} level @param {Set<number>} route */
export function drawLevel(chart, level, route) {
  const all = [...chart.rooms.values()];
  const rooms = all.filter(({ z }) => z === level);
  const flat = (/** @type {Placed} */ room) =>
    room.ways.filter((way) => !(bearingOf(way.direction) in STAIRS));
  const { here } = chart;
  // Only from the player's room: a maze's threads, all at once, would be a tangle.
  const threads = (here?.z === level ? flat(here) : []).flatMap((way) => {
    const target = chart.rooms.get(way.to);
    const winds = here && target?.z === level && !heads(here, target, way.direction);
    return winds ? [drawThread(here, way, target)] : [];
  });
  return [
    ...all
      .filter(({ z }) => Math.abs(z - level) === 1)
      .map((room) => shape("circle", { class: "ghost", r: 5, transform: at(room) })),
    ...threads,
    ...rooms.flatMap((room) => flat(room).map((way) => drawWay(chart, room, way))),
    ...rooms.map((room) => drawRoom(room, route.has(room.id))),
  ];
}

/** @param {Placed} room @param {string} name @param {number} rank Among those in the same room. */
export function drawCompanion(room, name, rank) {
  const badge = shape(
    "g",
    { transform: `translate(${-HALF_ROOM + 10 * rank} ${-HALF_ROOM})` },
    shape("circle", { r: 7 }),
    shape("text", { y: 3.2 }, [...name][0] ?? ""),
  );
  return shape("g", { class: "companion", transform: at(room) }, shape("title", {}, name), badge);
}
