// The rooms on the map. A step adds one room; the server lays them out anew when that cannot do.

import { NO_ROOM } from "./protocol.js";

/** @import { Commands, Room, Way } from "./protocol.js" */
/** @typedef {{ x: number, y: number, z: number }} Place In cells: east, north and up. */
/** @typedef {Room & Place} Placed */

/** @type {Record<string, [number, number, number]>} */
export const STEPS = {
  north: [0, 1, 0],
  northeast: [1, 1, 0],
  east: [1, 0, 0],
  southeast: [1, -1, 0],
  south: [0, -1, 0],
  southwest: [-1, -1, 0],
  west: [-1, 0, 0],
  northwest: [-1, 1, 0],
  up: [0, 0, 1],
  down: [0, 0, -1],
};

/**
 * The game's directions, each with the point of the compass at which it is drawn.
 * @type {Map<string, string>}
 */
const BEARINGS = new Map(
  Object.entries(JSON.parse(globalThis.document?.documentElement.dataset.bearings ?? "{}")),
);
for (const [direction, bearing] of BEARINGS) STEPS[direction] = STEPS[bearing];

/** @param {string} direction */
export const bearingOf = (direction) => BEARINGS.get(direction) ?? direction;

/** Whether the game has it. @param {string} direction */
export const isDirection = (direction) => BEARINGS.has(direction);

/** The first of the game's directions with this bearing. @param {string} bearing */
export const directionAt = (bearing) =>
  [...BEARINGS].find(([, at]) => at === bearing)?.[0] ?? bearing;

const MAX_ROOMS = 400;
const STEPS_KEPT_AHEAD = 3;

/** Whether a straight line joins them. @param {Place} from @param {Place} to @param {string} direction */
export function heads(from, to, direction) {
  const offset = [to.x - from.x, to.y - from.y, to.z - from.z];
  const length = Math.max(...offset.map(Math.abs));
  return length > 0 && STEPS[direction].every((step, axis) => step * length === offset[axis]);
}

/** @param {string} direction @param {number[]} step */
const goes = (direction, step) => STEPS[direction].every((part, axis) => part === step[axis]);

export class Chart {
  /** @type {Map<number, Placed>} */
  rooms = new Map();
  /** Null in the dark. @type {Placed | null} */
  here = null;

  /** Returns whether the chart is still whole and true. @param {Commands["here"]} arrival */
  move({ room, cameFrom, heading, climb }) {
    if (!room) {
      this.here = null;
      return true;
    }
    const known = this.rooms.get(room.id);
    const last = this.rooms.get(cameFrom);
    const flat = [Math.round(Math.sin(heading)), Math.round(Math.cos(heading)), 0];
    const step = climb ? [0, 0, climb] : flat;
    const next = last && { x: last.x + step[0], y: last.y + step[1], z: last.z + step[2] };
    const place = known ?? next;
    if (!place) this.rooms.clear();
    const crowded = !known && place !== undefined && this.#at(place) !== undefined;
    const here = { x: 0, y: 0, z: 0, ...place, ...room };
    this.here = here;
    this.rooms.set(here.id, here);
    const taken = last?.ways.find((way) => way.to === NO_ROOM && goes(way.direction, step));
    if (taken) taken.to = here.id;
    // Walking is not the only way for a room to become known, nor for a door to be found.
    const fits = this.#join(here) || known !== undefined;
    return Boolean(place) && fits && !crowded && this.rooms.size < MAX_ROOMS && !this.#nearEdge();
  }

  /** Takes the server's layout, keeping the player where they were drawn. @param {Placed[]} rooms */
  replace(rooms) {
    const { x, y, z } = this.here ?? { x: 0, y: 0, z: 0 };
    const shifted = rooms.map((room) => ({ ...room, x: room.x + x, y: room.y + y, z: room.z + z }));
    if (!shifted.length) return;
    this.rooms = new Map(shifted.map((room) => [room.id, room]));
    this.here = shifted[0];
  }

  /** The shortest known way to each room, nearest first. None passes through a deadly one. */
  routes() {
    /** @type {Map<Placed, Way[]>} */
    const routes = new Map(this.here ? [[this.here, []]] : []);
    for (const [room, route] of routes) {
      for (const way of room.ways) {
        const next = this.rooms.get(way.to);
        if (next && !next.deadly && !routes.has(next)) routes.set(next, [...route, way]);
      }
    }
    return routes;
  }

  /** @param {Place} place */
  #at({ x, y, z }) {
    return [...this.rooms.values()].find((room) => room.x === x && room.y === y && room.z === z);
  }

  /** Points its neighbors back at a room. Returns whether they all line up. @param {Placed} room */
  #join(room) {
    let straight = true;
    for (const { to, direction, returns } of room.ways) {
      const neighbor = this.rooms.get(to);
      if (!neighbor) continue;
      const reverse = STEPS[direction].map((part) => -part);
      const back = neighbor.ways.find((way) => goes(way.direction, reverse));
      if (back && returns) Object.assign(back, { to: room.id, returns });
      straight &&= heads(room, neighbor, direction);
    }
    return straight;
  }

  /** Whether an explored room that the chart lacks is only a few steps away. */
  #nearEdge() {
    for (const [room, route] of this.routes()) {
      if (route.length >= STEPS_KEPT_AHEAD) break;
      if (room.ways.some(({ to }) => to !== NO_ROOM && !this.rooms.has(to))) return true;
    }
    return false;
  }
}
