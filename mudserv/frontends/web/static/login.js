// The way in: the forms, the token that resumes a game, and what shows when the link drops.

import { answers, askQuestions } from "./creation.js";
import { part } from "./dom.js";
import { Log } from "./log.js";
import { forTab } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Commands, Line } from "./protocol.js" */
/**
 * @typedef {object} Game
 * @property {(line: Line, missed: boolean) => void} show
 * @property {() => void} entered
 * @property {() => unknown} save What a reload should bring back.
 * @property {(saved: any) => void} restore
 */

const SESSION = "mudserv.session";

/** Loads the page anew, so that no part of it, nor any plugin, keeps anything of a character. */
export function startAfresh(notice = "") {
  delete forTab[SESSION];
  history.replaceState({ notice }, "");
  location.reload();
}

export class Gate {
  playing = false;
  #connection;
  #game;
  #greeting = new Log(part("greeting"), 200, () => {});
  /** Lines that belong to the game if the attempt under way succeeds. @type {Line[] | null} */
  #attempt = null;
  /** What to send once the server asks who is there. @type {(() => void) | null} */
  #unsent = null;
  #asked = false;
  /**
   * The token, with the count of its socket's messages and the text that they brought. They are
   * stored as one, so that the server sends again exactly what a discarded tab had not stored.
   * @type {{ token: string, received: number, game?: unknown } | null}
   */
  #session = JSON.parse(forTab[SESSION] ?? "null");

  /**
   * @param {Connection} connection
   * @param {Game} game
   */
  constructor(connection, game) {
    this.#connection = connection;
    this.#game = game;
    connection.on("table", () => connection.send("watch"));
    connection.on("hello", (hello) => this.#greet(hello));
    askQuestions(connection);
    connection.on("line", (line) =>
      this.playing ? game.show(line, false) : this.#attempt?.push(line),
    );
    connection.on("prompt", () => this.#asked || this.#introduce());
    connection.on("result", (result) => (result.ok ? this.#enter() : this.#refused(result)));
    connection.on("token", (token) => {
      this.#session = { token, received: 0 };
    });
    connection.on("confirming", () => this.#store());
    connection.on("goodbye", () => this.#leave());
    connection.on("lost", (reason) => {
      this.#stopPlaying();
      this.#setLink(reason || "Reconnecting…");
    });
    addEventListener("pagehide", () => connection.confirm());
    for (const name of ["login", "create"]) {
      part(name).addEventListener("submit", (event) => this.#submit(event, name));
      part(`to-${name}`).addEventListener("click", () => this.#switchTo(name));
    }
    part("again").addEventListener("click", () => startAfresh());
    this.#setScreen(this.#session ? "game" : "gate");
    if (history.state?.notice) this.#complain("", history.state.notice);
    history.replaceState(null, "");
  }

  /** @param {Commands["hello"]} hello */
  #greet({ version, greeting }) {
    if (version !== document.documentElement.dataset.version) return location.reload();
    this.#greeting.clear();
    for (const line of greeting) this.#greeting.add(line);
  }

  /** The first prompt ends the greeting for terminals, which the page has no use for. */
  #introduce() {
    this.#asked = true;
    if (this.#session) {
      const { token, received } = this.#session;
      this.#attempt = [];
      this.#connection.send("resume", (out) => out.packString(token).packInt32U(received));
      return;
    }
    this.#setLink("");
    this.#unsent?.();
    this.#unsent = null;
  }

  /** @param {SubmitEvent} event @param {string} opcode */
  #submit(event, opcode) {
    event.preventDefault();
    if (this.#attempt) return;
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    if (opcode === "create" && form.get("again") !== form.get("password")) {
      return this.#complain("again", "Those two passwords differ.");
    }
    const send = () => {
      this.#attempt = [];
      this.#connection.send(opcode, (out) => {
        out.packString(String(form.get("name"))).packLongString(String(form.get("password")));
        if (opcode === "create") out.packLongString(answers());
      });
    };
    this.#complain("", "");
    if (this.#asked) return send();
    this.#unsent = send;
    this.#connection.open();
  }

  #enter() {
    this.playing = true;
    if (this.#session?.game) this.#game.restore(this.#session.game);
    for (const line of this.#attempt ?? []) this.#game.show(line, true);
    this.#attempt = null;
    this.#setLink("");
    if (!part("gate").hidden || document.activeElement === document.body) {
      // Password managers take a form that has gone for a login that worked.
      this.#setScreen("game");
      for (const form of part("gate").querySelectorAll("form")) form.reset();
      this.#game.entered();
    }
  }

  /** @param {Commands["result"]} result */
  #refused({ field, message }) {
    if (this.#session) {
      const doubt = this.#connection.unconfirmed ? " Your last commands may not have run." : "";
      return startAfresh(message + doubt);
    }
    this.#attempt = null;
    this.#setLink("");
    this.#complain(field, message);
  }

  #leave() {
    delete forTab[SESSION];
    this.#session = null;
    if (this.playing) {
      // Their last lines stay in view.
      part("game").classList.add("ended");
      for (const id of ["pad", "map", "sheet", "gauges"]) part(id).inert = true;
      part("again").focus();
    }
    this.#stopPlaying();
  }

  #stopPlaying() {
    this.playing = this.#asked = false;
    this.#attempt = null;
  }

  #store() {
    if (!this.#session) return;
    this.#session.received = this.#connection.received;
    try {
      forTab[SESSION] = JSON.stringify({ ...this.#session, game: this.#game.save() });
    } catch {
      forTab[SESSION] = JSON.stringify(this.#session); // The text is more than may be stored.
    }
  }

  /** @param {string} field @param {string} message */
  #complain(field, message) {
    const problem = part("problem");
    const form = part(part("create").hidden ? "login" : "create");
    const culprit = [...form.querySelectorAll("input")].find(({ name }) => name === field);
    for (const input of part("gate").querySelectorAll("input")) {
      input.ariaInvalid = input === culprit ? "true" : null;
    }
    // Beside what is wrong: on a phone, the rest of the form may be out of sight.
    (culprit?.closest("label") ?? form.querySelector(".primary"))?.after(problem);
    problem.textContent = message;
    culprit?.focus();
  }

  /** @param {string} form */
  #switchTo(form) {
    this.#setScreen("gate");
    part("login").hidden = form !== "login";
    part("create").hidden = form !== "create";
    this.#complain("", "");
    part(form).querySelector("input")?.focus();
  }

  /** @param {"gate" | "game"} screen */
  #setScreen(screen) {
    part("gate").hidden = screen !== "gate";
    part("game").hidden = screen !== "game";
  }

  /** @param {string} trouble */
  #setLink(trouble) {
    if (part("link").textContent !== trouble) part("link").textContent = trouble;
  }
}
