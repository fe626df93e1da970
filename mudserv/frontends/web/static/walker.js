// Walks a route by ordinary moves, each one after the last has arrived, so a surprise ends it.

import { Barrier } from "./protocol.js";

/** @import { Connection } from "./connection.js" */
/** @import { Room, Way } from "./protocol.js" */

const PACE = 160;
const GIVE_UP_AFTER = 4000;

export class Walker {
  /** @type {Way[]} */
  #route = [];
  /** @type {Room | null} */
  #here = null;
  #timer = 0;
  #command;
  #say;
  onChange = () => {};

  /**
   * @param {Connection} connection
   * @param {(line: string) => void} command
   * @param {(text: string) => void} say
   */
  constructor(connection, command, say) {
    this.#command = command;
    this.#say = say;
    connection.on("here", ({ room }) => this.#arrive(room));
    connection.on("opponent", ({ name }) => name && this.stop());
    connection.on("lost", () => this.stop());
  }

  /** The rooms still to come. */
  get ahead() {
    return this.#route.map(({ to }) => to);
  }

  /** @param {Way[] | undefined} route */
  follow(route) {
    this.stop();
    if (!route) return this.#say("You know of no safe way there.");
    this.#route = [...route];
    this.onChange();
    this.#step();
  }

  stop() {
    clearTimeout(this.#timer);
    if (!this.#route.length) return;
    this.#route = [];
    this.onChange();
  }

  /** Takes one exit, opening its door if need be. @param {string} direction */
  go(direction) {
    const way = this.#here?.ways.find((exit) => exit.direction === direction);
    if (way?.barrier === Barrier.CLOSED_DOOR) this.#command(`open ${direction}`);
    this.#command(direction);
  }

  #step() {
    if (!this.#route.length) return;
    this.go(this.#route[0].direction);
    this.#timer = setTimeout(() => this.stop(), GIVE_UP_AFTER);
  }

  /** @param {Room | null} room */
  #arrive(room) {
    const moved = room?.id !== this.#here?.id;
    this.#here = room;
    if (!moved || !this.#route.length) return;
    if (room?.id !== this.#route[0].to) return this.stop();
    clearTimeout(this.#timer);
    this.#route.shift();
    this.#timer = setTimeout(() => this.#step(), PACE);
  }
}
