// Digging and linking: handles on the map around the room being edited, and buttons for the rest.

import { ask } from "./controls.js";

/** @import { Api, Form, Shape } from "./types.js" */
/** @import { Placed } from "../../web/static/chart.js" */

/** @type {Record<string, [number, number]>} */
const HANDLES = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };
const PLUS = "M-4 0H4M0-4V4";
const LINK = "M-3.5 0H3.5M-1.5-2-3.5 0-1.5 2M1.5-2 3.5 0 1.5 2";
/** @type {Shape} */
const NAME = { form: "text", required: true };

export class Digging {
  #api;
  #run;

  /** @param {Api} api @param {(line: string) => void} run */
  constructor(api, run) {
    this.#api = api;
    this.#run = run;
  }

  /** @param {Element} layer @param {number} level @param {Form} form */
  draw(layer, level, form) {
    const { map, shape, point } = this.#api;
    const room = map.chart.rooms.get(Number(form.id));
    if (room?.z !== level) return;
    const { x, y } = point(room);
    layer.append(
      shape("rect", { class: "chosen", x: x - 17, y: y - 17, width: 34, height: 34, rx: 7 }),
    );
    for (const [direction, [east, north]] of form.editable ? Object.entries(HANDLES) : []) {
      if (form.data.exits?.[direction]?.to !== undefined) continue;
      const cell = { x: room.x + east, y: room.y + north, z: level };
      const beyond = [...map.chart.rooms.values()].find(
        ({ x, y, z }) => x === cell.x && y === cell.y && z === level,
      );
      const between = { x: room.x + east / 2, y: room.y + north / 2, z: level };
      layer.append(this.#handle(room, direction, point(beyond ? between : cell), beyond));
    }
  }

  /** @param {Placed} room @param {string} direction @param {{ x: number, y: number }} at @param {Placed} [beyond] */
  #handle(room, direction, { x, y }, beyond) {
    const { shape } = this.#api;
    const deed = beyond ? `Link ${direction} to ${beyond.name}` : `Dig ${direction}`;
    const handle = shape(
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
    handle.addEventListener("click", async () => {
      if (beyond) return this.#run(`link ${room.id} ${direction} ${beyond.id}`);
      const answers = await ask(this.#api, deed, "Dig", { name: NAME });
      if (answers) this.#run(`dig ${room.id} ${direction} ${answers.name}`);
    });
    return handle;
  }

  /** Every direction, and within reach of a keyboard. @param {Form} form @returns {Record<string, () => unknown>} */
  tools({ id, shape, data }) {
    const exits = data.exits ?? {};
    const all = shape.fields?.exits.choices ?? [];
    /** @param {boolean} taken @returns {Shape} */
    const way = (taken) => ({
      form: "choice",
      required: true,
      choices: all.filter((direction) => (exits[direction]?.to !== undefined) === taken),
    });
    const room = { form: "int", refers: "room", required: true };
    /** @param {string} action @param {string} verb @param {Record<string, Shape>} fields */
    const tool = (action, verb, fields) => async () => {
      const answers = await ask(this.#api, `${action}, from room ${id}`, action, fields);
      if (answers) this.#run([verb, id, ...Object.values(answers)].join(" "));
    };
    const state = shape.fields?.exits.member?.fields?.door.fields?.state ?? NAME;
    const door = { direction: way(true), name: NAME, state: { ...state, default: "closed" } };
    return {
      "Dig…": tool("Dig", "dig", { direction: way(false), name: NAME }),
      "Link…": tool("Link", "link", { direction: way(false), room }),
      "Unlink…": tool("Unlink", "unlink", { direction: way(true) }),
      "Door…": tool("Hang a door", "rdoor", door),
    };
  }
}
