// The socket: opcodes from the server's table, a heartbeat, and reconnecting.

import { In, Out } from "./comm.js";
import { READERS } from "./protocol.js";

/** @import { Commands } from "./protocol.js" */
/** @typedef {Commands & { lost: string }} Events */

const PING_EVERY = 20_000;
const TIMEOUT = 8_000;
const CONFIRM_AFTER = 3_000;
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
  #timers = { retry: 0, silence: 0, confirm: 0 };
  /** How many messages have come on this socket. */
  received = 0;

  constructor() {
    this.on("table", (table) => {
      this.#names = new Map(table.map(({ code, name }) => [code, name]));
      this.#codes = new Map(table.map(({ code, name }) => [name, code]));
    });
    this.on("token", () => {
      this.#retry = FIRST_RETRY;
    });
    this.on("goodbye", () => {
      this.#ended = true;
    });
    setInterval(() => this.#check(), PING_EVERY);
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  get ready() {
    return this.#socket?.readyState === WebSocket.OPEN && this.#codes.size > 0;
  }

  /**
   * Listens for a command, or for `lost`, after which it reconnects by itself.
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
   * Returns whether there was a socket to send it on.
   * @param {string} name
   * @param {(out: Out) => unknown} [write]
   * @param {number} [size] Of the fields, where that is fixed.
   */
  send(name, write, size) {
    if (!this.ready) return false;
    const code = this.#codes.get(name);
    if (code === undefined) throw new Error(`The server has no opcode named ${name}`);
    const out = new Out(size === undefined ? size : size + 1).packInt8U(code);
    write?.(out);
    this.#socket?.send(out.bytes);
    if (name === "ping" || name === "command") this.#expectAnswer();
    return true;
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
    this.#codes = new Map();
    this.#expectAnswer();
  }

  /** @param {In} fields */
  #drain(fields) {
    this.received++;
    this.#stop("silence");
    this.#timers.confirm ||= setTimeout(() => this.#confirm(), CONFIRM_AFTER);
    while (fields.isMoreDataAvailable()) {
      const code = fields.unpackInt8U();
      const name = this.#names.get(code) ?? `unknownCode ${code}`;
      const read = this.#readers.get(name);
      if (!read) throw new Error(`No module reads the opcode ${name}`);
      this.#emit(name, read(fields));
    }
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

  #confirm() {
    this.#stop("confirm");
    this.send("seen", (out) => out.packInt32U(this.received), 4);
  }

  #ping() {
    this.send("ping", (out) => out.packInt32U(performance.now()), 4);
  }

  /** A socket that died in sleep looks open until something is asked of it. */
  #check() {
    if (this.#socket) this.#ping();
    else if (!this.#ended) this.open();
  }

  /** A command may rightly wait its turn, so silence earns a ping first. */
  #expectAnswer() {
    this.#timers.silence ||= setTimeout(() => {
      this.#timers.silence = setTimeout(() => this.#drop(""), TIMEOUT);
      this.#ping();
    }, TIMEOUT / 2);
  }

  /** @param {"silence" | "confirm"} timer */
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
    this.#stop("confirm");
    if (this.#ended) return;
    // Spread out, so that a restart does not bring every player back in the same instant.
    this.#timers.retry = setTimeout(() => this.open(), this.#retry * (0.5 + Math.random()));
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY);
    this.#emit("lost", reason);
  }
}
