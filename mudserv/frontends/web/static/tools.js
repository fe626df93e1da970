// A player's triggers, buttons and keys: the form that edits them, and putting them to work.

import { chime } from "./alerts.js";
import { button, element, field, part } from "./dom.js";
import { Layout, wordsOf } from "./protocol.js";
import { commandsIn, Triggers } from "./triggers.js";

/** @import { Actions } from "./actions.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Entry } from "./log.js" */
/** @import { Commands } from "./protocol.js" */
/** @import { Tool } from "./triggers.js" */
/** @typedef {(line: string) => unknown} Say */

/** What the cue of each kind is called, where it is not a pattern. @type {Record<string, string>} */
const CUES = { button: "Label", key: "Key (press it)" };
const WITH_COMMAND = ["button", "key", "send"];

/** Its name, unless it is a key that types or moves the focus. @param {KeyboardEvent} event */
function keyName(event) {
  const { code, ctrlKey, altKey, metaKey, shiftKey } = event;
  const modifier = /^(Control|Alt|Meta|Shift|Tab)/.test(code) || event.getModifierState("AltGraph");
  if (modifier || !(ctrlKey || altKey || metaKey || /^(F\d|Numpad(?!Enter))/.test(code))) return "";
  const held = Object.entries({ Ctrl: ctrlKey, Alt: altKey, Meta: metaKey, Shift: shiftKey });
  const names = held.filter(([, down]) => down).map(([name]) => name);
  return [...names, code.replace(/^(Key|Digit)/, "")].join("+");
}

export class Tools {
  #triggers = new Triggers();
  /** @type {Tool[]} */
  #all = [];
  #maySend = false;
  #dialog = /** @type {HTMLDialogElement} */ (part("tools"));
  #connection;
  #actions;
  #game;

  /**
   * @param {Connection} connection
   * @param {Actions} actions
   * @param {{ tap: Say, command: Say, print: Say }} game `tap` is for what the player does.
   */
  constructor(connection, actions, game) {
    this.#connection = connection;
    this.#actions = actions;
    this.#game = game;
    connection.on("token", () => connection.send("list_tools"));
    connection.on("tools", (answer) => this.#take(answer));
    addEventListener("keydown", (event) => this.#press(event), { capture: true });
    part("to-tools").addEventListener("click", () => this.#open("send"));
    part("pin").addEventListener("click", () => this.#open("button"));
    part("tools-done").addEventListener("click", () => this.#dialog.close());
    part("tool-kind").addEventListener("change", () => this.#relabel());
    part("tool").addEventListener("submit", (event) => {
      event.preventDefault();
      const [kind, cue, command] = ["kind", "cue", "command"].map(
        (id) => field(`tool-${id}`).value,
      );
      this.#change("keep_tool", kind, cue, WITH_COMMAND.includes(kind) ? command : "");
    });
  }

  /** The player has done something, so a loop of triggers is no longer unattended. */
  attended() {
    this.#triggers.paused = false;
  }

  /**
   * Runs the triggers on a line, and returns whether it is to be shown.
   * @param {Entry} line
   * @param {boolean} missed It is old, so nothing is sent in answer to it.
   */
  apply(line, missed) {
    const triggers = this.#triggers;
    if (!triggers.tools.length) return true;
    const live = this.#maySend && !missed && line.layout !== Layout.OWN_TALK;
    const wasPaused = triggers.paused;
    const { kinds, commands } = triggers.fire(wordsOf(line), live ? performance.now() : null);
    // After the line itself is in the story.
    if (commands.length) queueMicrotask(() => commands.map(this.#game.command));
    if (triggers.paused && !wasPaused) {
      this.#game.print("Your triggers were sending too fast, and wait for your next command.");
    }
    if (kinds.has("chime")) chime();
    if (kinds.has("highlight")) line.kind = "highlight";
    return !kinds.has("gag");
  }

  /** @param {Commands["tools"]} answer */
  #take({ maySend, problem, tools }) {
    this.#all = tools;
    this.#maySend = maySend;
    this.#triggers.tools = tools.filter(({ kind }) => !(kind in CUES));
    const buttons = tools.filter(({ kind }) => kind === "button");
    this.#actions.pin(buttons.map((tool) => ({ label: tool.cue, choose: () => this.#run(tool) })));
    part("tool-problem").textContent = problem;
    part("tool-list").replaceChildren(...tools.map((tool) => this.#row(tool)));
    const [kind, cue] = [field("tool-kind").value, field("tool-cue").value.trim()];
    if (!problem && tools.some((tool) => tool.kind === kind && tool.cue === cue)) {
      this.#fill({ kind, cue: "", command: "" });
    }
  }

  /** @param {Tool} tool */
  #row(tool) {
    const { kind, cue, command } = tool;
    const forbidden = kind === "send" && !this.#maySend ? " (not allowed in this game)" : "";
    const detail = element("small", {}, `${kind}${forbidden}${command && `: ${command}`}`);
    const remove = () => {
      this.#change("drop_tool", kind, cue);
      this.#fill(tool); // So that one removed by mistake can be saved again.
    };
    return element(
      "li",
      {},
      button({}, () => this.#fill(tool), cue, " ", detail),
      button({ "aria-label": `Remove ${cue}`, class: "tool" }, remove, "×"),
    );
  }

  /** @param {string} opcode @param {string} kind @param {...string} texts */
  async #change(opcode, kind, ...texts) {
    const arrived = await this.#connection.deliver(opcode, (out) => {
      out.packString(kind);
      for (const text of texts) out.packLongString(text);
    });
    if (!arrived) part("tool-problem").textContent = "Not saved, as the link was down.";
  }

  /** @param {string} kind */
  #open(kind) {
    const options = this.#actions.offered.map(({ label, line }) =>
      // A pinned command is meant for any foe, and not only for the one of the moment.
      element("option", { value: line.replace(/ \S+#\d+$/, "") }, label),
    );
    part("tool-ideas").replaceChildren(...options);
    part("tool-problem").textContent = "";
    this.#fill({ kind, cue: "", command: "" });
    this.#dialog.showModal();
  }

  /** @param {Tool} tool */
  #fill(tool) {
    for (const [name, value] of Object.entries(tool)) field(`tool-${name}`).value = value;
    this.#relabel();
  }

  #relabel() {
    const kind = field("tool-kind").value;
    part("tool-cue-name").textContent = CUES[kind] ?? "When a line has";
    part("tool-hint").hidden = kind in CUES;
    part("tool-sends").hidden = field("tool-command").disabled = !WITH_COMMAND.includes(kind);
  }

  /** @param {Tool} tool */
  #run({ command }) {
    for (const line of commandsIn(command)) this.#game.tap(line);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const name = keyName(event);
    const { target } = event;
    if (target === part("tool-cue") && field("tool-kind").value === "key") {
      if (name) field("tool-cue").value = name;
      if (name || event.key.length === 1) event.preventDefault();
      return;
    }
    const bound = name && this.#all.find(({ kind, cue }) => kind === "key" && cue === name);
    const typing = name.startsWith("Numpad") && field("command").value;
    const elsewhere =
      target instanceof Element && target.closest("dialog, input:not(#command), textarea");
    if (!bound || typing || elsewhere) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) this.#run(bound);
  }
}
