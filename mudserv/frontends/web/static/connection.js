// The socket: opcodes from the server's table, a heartbeat, and reconnecting.

import { In, Out } from "./comm.js";
import { Inputs } from "./inputs.js";
import { NOT_INPUT, READERS } from "./protocol.js";

/** @import { Commands } from "./protocol.js" */
/** @typedef {Commands & { lost: string, confirming: null }} Events */

const PING_EVERY = 20_000;
const TIMEOUT = 8_000;
const CONFIRM_AFTER = 3_000;
const CONFIRM_EVERY = 50;
const TALLY_AFTER = 700;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 8_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, (fields: In) => unknown>} */
  #readers = new Map(Object.entries(READERS));
  /** @type {Map<string, ((value: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Map<number, string>} */
  #names = new Map();
  /** @type {Map<string, number>} */
  #codes = new Map();
  #ended = false;
  #retry = FIRST_RETRY;
  #timers = { retry: 0, silence: 0, confirm: 0, tally: 0 };
  #inputs = new Inputs(({ name, write }) => this.#write(name, write));
  /** Whether this socket has been given its token. */
  #admitted = false;
  /** Whether there is a character to send for, even if the link to them is down. */
  inGame = false;
  /** How many messages have come on this socket. */
  received = 0;

  constructor() {
    this.on("table", (table) => {
      this.#names = new Map(table.map(({ code, name }) => [code, name]));
      this.#codes = new Map(table.map(({ code, name }) => [name, code]));
    });
    this.on("token", () => {
      this.#retry = FIRST_RETRY;
      this.#admitted = this.inGame = true;
      this.#tally();
      queueMicrotask(() => this.confirm());
    });
    this.on("taken", (count) => {
      this.#inputs.count(count);
      if (this.#inputs.waiting) this.#tallySoon();
    });
    this.on("goodbye", () => {
      this.#ended = true;
      this.#admitted = this.inGame = false;
    });
    setInterval(() => this.#check(), PING_EVERY);
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  /** How many inputs the server is not yet known to have. */
  get unconfirmed() {
    return this.#inputs.waiting;
  }

  get ready() {
    return this.#socket?.readyState === WebSocket.OPEN && this.received > 0;
  }

  /**
   * Listens for a command; for `lost`, after which it reconnects by itself; or for `confirming`,
   * after which the server will not send again what has been received.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(value: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /**
   * Handles an opcode that a plugin added. `read` must take all of its fields.
   * @param {string} name
   * @param {(fields: In) => unknown} read
   */
  define(name, read) {
    this.#readers.set(name, read);
  }

  /**
   * Returns whether it is on its way.
   * @param {string} name
   * @param {(out: Out) => unknown} [write]
   * @param {number} [size] Of the fields, where that is fixed.
   */
  send(name, write, size) {
    if (!this.inGame || NOT_INPUT.has(name)) return this.#write(name, write, size);
    this.deliver(name, write, { lazy: true });
    return true;
  }

  /**
   * Sends input, again after a short loss of the link if need be, and never twice.
   * @param {string} name
   * @param {(out: Out) => unknown} [write]
   * @param {{ lazy?: boolean, repeatable?: boolean }} [options] `lazy` is in no hurry to know.
   * @returns {Promise<boolean>} Whether it reached the server.
   */
  deliver(name, write, { lazy = false, repeatable = true } = {}) {
    if (!this.inGame) return Promise.resolve(false);
    // What cannot be encoded must fail here, and not be counted as waiting.
    this.#encode(name, write);
    return new Promise((settle) => {
      this.#inputs.add({ name, write, repeatable, at: Date.now(), settle });
      if (lazy) this.#tallySoon();
      else this.#tally();
    });
  }

  /** Tells the server what has been received. */
  confirm() {
    this.#stop("confirm");
    if (!this.#admitted) return;
    this.#emit("confirming", null);
    this.#write("seen", (out) => out.packInt32U(this.received), 4);
  }

  /** @param {string} name @param {(out: Out) => unknown} [write] @param {number} [size] */
  #encode(name, write, size) {
    const code = this.#codes.get(name);
    if (code === undefined) throw new Error(`The server has no opcode named ${name}`);
    const out = new Out(size === undefined ? size : size + 1).packInt8U(code);
    write?.(out);
    return out.bytes;
  }

  /** @param {string} name @param {(out: Out) => unknown} [write] @param {number} [size] */
  #write(name, write, size) {
    if (!this.ready) return false;
    this.#socket?.send(this.#encode(name, write, size));
    if (name === "ping" || name === "tally") this.#expectAnswer();
    return true;
  }

  #tally() {
    this.#stop("tally");
    if (this.#admitted) this.#write("tally");
  }

  #tallySoon() {
    this.#timers.tally ||= setTimeout(() => this.#tally(), TALLY_AFTER);
  }

  open() {
    if (this.#socket) return;
    clearTimeout(this.#timers.retry);
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address, "comm");
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#drain(new In(new Uint8Array(data)));
    socket.onclose = ({ reason }) => this.#drop(reason);
    this.#socket = socket;
    this.#ended = false;
    this.received = 0;
    this.#names = new Map([[0, "table"]]);
    this.#expectAnswer();
  }

  /** @param {In} fields */
  #drain(fields) {
    this.received++;
    this.#stop("silence");
    this.#timers.confirm ||= setTimeout(() => this.confirm(), CONFIRM_AFTER);
    while (fields.isMoreDataAvailable()) {
      const code = fields.unpackInt8U();
      const name = this.#names.get(code) ?? `unknownCode ${code}`;
      const read = this.#readers.get(name);
      if (!read) throw new Error(`No module reads the opcode ${name}`);
      this.#emit(name, read(fields));
    }
    if (this.received % CONFIRM_EVERY === 0) this.confirm();
  }

  /** @param {string} name @param {unknown} value */
  #emit(name, value) {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(value);
      } catch (error) {
        reportError(error); // One module's fault must not lose the rest of the message.
      }
    }
  }

  #ping() {
    this.send("ping", (out) => out.packInt32U(performance.now()), 4);
  }

  /** A socket that died in sleep looks open until something is asked of it. */
  #check() {
    if (this.#socket) this.#ping();
    else if (!this.#ended) this.open();
  }

  /** A slow answer earns a ping before the socket is given up. */
  #expectAnswer() {
    this.#timers.silence ||= setTimeout(() => {
      this.#timers.silence = setTimeout(() => this.#drop(""), TIMEOUT);
      this.#ping();
    }, TIMEOUT / 2);
  }

  /** @param {"silence" | "confirm" | "tally"} timer */
  #stop(timer) {
    clearTimeout(this.#timers[timer]);
    this.#timers[timer] = 0;
  }

  /** @param {string} reason */
  #drop(reason) {
    const socket = this.#socket;
    if (!socket) return;
    socket.onmessage = socket.onclose = this.#socket = null;
    socket.close();
    this.#stop("silence");
    this.confirm();
    this.#admitted = false;
    this.#inputs.hold();
    if (this.#ended) return;
    // Spread out, so that a restart does not bring every player back in the same instant.
    this.#timers.retry = setTimeout(() => this.open(), this.#retry * (0.5 + Math.random()));
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
    this.#emit("lost", reason);
  }
}
