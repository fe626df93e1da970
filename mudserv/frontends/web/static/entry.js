// The input line: history, completion, and the keys that work from anywhere.

import { directionAt } from "./chart.js";
import { field, part } from "./dom.js";
import { styled } from "./log.js";

/** @import { Commands, Line } from "./protocol.js" */

const MAX_HISTORY = 200;
const MAX_WORDS = 1000;
const SUGGESTION = /^([a-z]+)( [a-z0-9.]+){0,4}$/;
const WORD = /\p{L}[\p{L}\p{N}'-]{2,}/gu;

/** @type {Record<string, string>} */
const KEYPAD = {
  Numpad8: "north",
  Numpad9: "northeast",
  Numpad6: "east",
  Numpad3: "southeast",
  Numpad2: "south",
  Numpad1: "southwest",
  Numpad4: "west",
  Numpad7: "northwest",
  Numpad5: "look",
  NumpadSubtract: "up",
  NumpadAdd: "down",
};

export class Entry {
  #input = field("command");
  #submit;
  #tap;
  /** @type {string[]} */
  #history = [];
  /** @type {{ choices: string[], at: number } | null} */
  #recalling = null;
  /** @type {{ choices: string[], at: number } | null} */
  #completing = null;
  /** Words lately shown, the latest last. @type {Set<string>} */
  #words = new Set();
  #asking = false;
  /** @type {string[]} */
  verbs = [];

  /**
   * @param {(line: string, secret: boolean) => boolean} submit Returns whether it is on its way.
   * @param {(command: string) => void} tap
   */
  constructor(submit, tap) {
    this.#submit = submit;
    this.#tap = tap;
    part("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.#input.addEventListener("keydown", (event) => this.#edit(event));
    this.#input.addEventListener("input", () => {
      this.#recalling = this.#completing = null;
    });
    this.#input.addEventListener("paste", (event) => this.#paste(event));
    addEventListener("keydown", (event) => this.#anywhere(event));
  }

  get secret() {
    return this.#input.type === "password";
  }

  /** @param {number} length */
  set longest(length) {
    this.#input.maxLength = length;
  }

  /** @param {Commands["prompt"]} prompt */
  ask({ question, secret, spans }) {
    if (secret !== this.secret) {
      this.#input.type = secret ? "password" : "text";
      if (!secret) this.#set("");
    }
    // The game's own prompt says what the gauges show.
    if (question || this.#asking) {
      part("question").replaceChildren(...(question ? spans.map(styled) : []));
    }
    this.#asking = question !== "";
  }

  /** @param {Line} line */
  learn({ spans }) {
    for (const { text } of spans) {
      for (const word of text.toLowerCase().match(WORD) ?? []) {
        this.#words.delete(word);
        this.#words.add(word);
      }
    }
    if (this.#words.size > 2 * MAX_WORDS) {
      this.#words = new Set([...this.#words].slice(-MAX_WORDS));
    }
  }

  /** Lets a command that the text suggests be tapped, to send just what it says. @param {Line} line */
  link({ spans }) {
    for (const span of spans) {
      if (!span.suggested) continue;
      const verb = span.text.match(SUGGESTION)?.[1];
      if (verb && verb !== "quit" && this.verbs.includes(verb)) span.actions = [span.text];
    }
  }

  /** Starts a line for the player to finish. @param {string} text */
  begin(text) {
    if (this.#asking) return;
    this.#set(text);
    this.#input.focus();
  }

  /** Unless that would raise a phone's keyboard over the game. */
  focus() {
    if (matchMedia("(pointer: fine)").matches) this.#input.focus();
  }

  #send() {
    const line = this.#input.value;
    if (!this.#submit(line, this.secret)) return;
    if (line.trim() && !this.secret) {
      this.#history = [line, ...this.#history.filter((old) => old !== line)].slice(0, MAX_HISTORY);
    }
    this.#set("");
  }

  /** @param {string} text */
  #set(text) {
    this.#input.value = text;
    this.#recalling = this.#completing = null;
  }

  /** Several lines are sent one by one, as a terminal would. @param {ClipboardEvent} event */
  #paste(event) {
    const lines = event.clipboardData?.getData("text/plain").split(/\r\n?|\n/) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    const input = this.#input;
    for (const [index, line] of lines.entries()) {
      input.setRangeText(line, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
      if (index < lines.length - 1) this.#send();
    }
  }

  /** @param {KeyboardEvent} event */
  #edit(event) {
    // The rest of a line that lost the focus would be sent as a command of its own.
    if (event.key === "Tab" && !event.shiftKey && this.#input.value) event.preventDefault();
    if (this.secret || event.isComposing || this.#isKeypad(event)) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step) this.#recall(step);
    else if (event.key === "Escape") this.#set("");
    else if (event.key === "Tab" && !event.shiftKey) this.#complete();
    if (step || event.key === "Escape") event.preventDefault();
  }

  /** Steps through earlier lines that begin with what was typed. @param {number} step */
  #recall(step) {
    const typed = this.#input.value;
    this.#completing = null;
    this.#recalling ??= {
      choices: [typed, ...this.#history.filter((line) => line.startsWith(typed))],
      at: 0,
    };
    const { choices, at } = this.#recalling;
    this.#recalling.at = Math.max(0, Math.min(at + step, choices.length - 1));
    this.#input.value = choices[this.#recalling.at];
  }

  #complete() {
    if (!this.#completing) {
      const [, before, start] = this.#input.value.match(/^(.*?)([\p{L}\p{N}]+)$/u) ?? [];
      if (!start) return;
      const known = before ? [...this.#words].reverse() : this.verbs;
      const fitting = known.filter((word) => word.startsWith(start.toLowerCase()));
      if (!fitting.length) return;
      this.#completing = { choices: fitting.map((word) => before + word), at: 0 };
    }
    const { choices } = this.#completing;
    this.#input.value = choices[this.#completing.at++ % choices.length];
    this.#recalling = null;
  }

  /** In the middle of a line, or of a question, the keypad types digits. @param {KeyboardEvent} event */
  #isKeypad(event) {
    return event.code in KEYPAD && !this.#input.value && !this.#asking;
  }

  /** @param {KeyboardEvent} event */
  #anywhere(event) {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !this.#input.checkVisibility()) return;
    const elsewhere = "input:not(#command), textarea, select, dialog, [popover]";
    if (target instanceof Element && target.closest(elsewhere)) return;
    if (this.#isKeypad(event)) {
      event.preventDefault();
      this.#tap(directionAt(KEYPAD[event.code]));
    } else if (key.length === 1 && key !== " ") this.#input.focus();
  }
}
