// Walks to a room by ordinary moves, each one after the last has arrived, so a surprise ends it.

import { Barrier } from "./protocol.js";

/** @import { Connection } from "./connection.js" */
/** @import { Room, Way } from "./protocol.js" */

const PACE = 160;
const GIVE_UP_AFTER = 4000;

export class Walker {
  /** @type {Way[]} */
  #route = [];
  /** Finds the route again, if an earlier move arrives first. @type {(() => Way[] | undefined) | null} */
  #replan = null;
  /** @type {Room | null} */
  #here = null;
  #timer = 0;
  #command;
  #say;
  onChange = () => {};

  /**
   * @param {Connection} connection
   * @param {(line: string, options: { room?: number }) => void} command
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

  /** @param {() => Way[] | undefined} plan Gives the route from wherever the character then is. */
  follow(plan) {
    this.#begin(plan());
    this.#replan = plan;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#replan = null;
    if (!this.#route.length) return;
    this.#route = [];
    this.onChange();
  }

  /**
   * Takes one exit, opening its door if need be.
   * @param {string} direction
   * @param {number} [room] The room that it is an exit of, if no other will do.
   */
  go(direction, room) {
    const way = this.#here?.ways.find((exit) => exit.direction === direction);
    if (way?.barrier === Barrier.CLOSED_DOOR) this.#command(`open ${direction}`, { room });
    this.#command(direction, { room });
  }

  /** @param {Way[] | undefined} route */
  #begin(route) {
    this.stop();
    if (!route) return this.#say("You know of no safe way there.");
    this.#route = [...route];
    this.onChange();
    this.#step();
  }

  #step() {
    if (this.#route.length) this.go(this.#route[0].direction, this.#here?.id);
    this.#timer = setTimeout(() => this.stop(), GIVE_UP_AFTER);
  }

  /** @param {Room | null} room */
  #arrive(room) {
    const moved = room?.id !== this.#here?.id;
    this.#here = room;
    if (!moved) return;
    const [replan, expected] = [this.#replan, this.#route[0]?.to];
    if (room && room.id === expected) {
      clearTimeout(this.#timer);
      this.#replan = null;
      this.#route.shift();
      this.#timer = setTimeout(() => this.#step(), PACE);
      return;
    }
    this.stop();
    if (room && replan) this.#timer = setTimeout(() => this.#begin(replan()), PACE);
  }
}
