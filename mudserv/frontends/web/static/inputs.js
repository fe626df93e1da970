// What the player sends is kept until the server has counted it, so that it runs exactly once over
// a lost link, or is known not to have run.

/** @import { Out } from "./comm.js" */
/**
 * @typedef {object} Input
 * @property {string} name
 * @property {((out: Out) => unknown) | undefined} write
 * @property {boolean} repeatable Whether it may be sent again on another socket.
 * @property {number} at
 * @property {(arrived: boolean) => void} settle
 */

// After longer than this, the player may no longer mean it.
const REPEAT_WITHIN = 30_000;
const MAX_WAITING = 1000;

export class Inputs {
  /** @type {Input[]} */
  #waiting = [];
  /** The server's latest count. @type {number | null} */
  #taken = null;
  /** True from a lost link until the server has said what it has. */
  #held = true;
  #write;

  /** @param {(input: Input) => void} write */
  constructor(write) {
    this.#write = write;
  }

  get waiting() {
    return this.#waiting.length;
  }

  /** @param {Input} input */
  add(input) {
    if (this.#waiting.length >= MAX_WAITING) return input.settle(false);
    this.#waiting.push(input);
    if (!this.#held) this.#write(input);
  }

  hold() {
    this.#held = true;
  }

  /** @param {number} taken */
  count(taken) {
    const arrived = this.#waiting.splice(0, taken - (this.#taken ?? taken));
    for (const { settle } of arrived) settle(true);
    this.#taken = taken;
    if (!this.#held) return;
    this.#held = false;
    // All or none, since each may depend on those before it.
    const fresh = (/** @type {Input} */ { at, repeatable }) =>
      repeatable && Date.now() - at < REPEAT_WITHIN;
    if (!this.#waiting.every(fresh)) this.abandon();
    for (const input of this.#waiting) this.#write(input);
  }

  abandon() {
    for (const { settle } of this.#waiting.splice(0)) settle(false);
  }
}
