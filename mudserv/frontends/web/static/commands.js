// Sends the player's commands, and shows in the story what became of each.

import { note } from "./log.js";
import { NO_ROOM } from "./protocol.js";

/** @import { Connection } from "./connection.js" */
/** @import { Entry, Log } from "./log.js" */

export class Commander {
  #connection;
  #story;

  /** @param {Connection} connection @param {Log} story */
  constructor(connection, story) {
    this.#connection = connection;
    this.#story = story;
  }

  /**
   * A command, or the answer to a question. Returns whether there is a game to send it to.
   * @param {string} line
   * @param {boolean} secret
   */
  type(line, secret) {
    if (!this.#connection.inGame) return false;
    // A lost link ends a question about a password, so its answer would be taken for a command.
    const options = { lazy: true, repeatable: !secret };
    const sent = this.#connection.deliver("command", (out) => out.packLongString(line), options);
    if (secret) sent.then((arrived) => arrived || this.#failed("your answer"));
    else if (line) this.#track(line, note(line, "echo pending"), sent);
    return true;
  }

  /**
   * A command that is never the answer to a question.
   * @param {string} line
   * @param {{ room?: number, shown?: string }} [options] With a `room`, the
   *   server drops it if the character is somewhere else by then.
   */
  tap(line, { room = NO_ROOM, shown = line } = {}) {
    if (!this.#connection.inGame) return false;
    const sent = this.#connection.deliver(
      "tap",
      (out) => out.packLongString(line).packInt32(room),
      { lazy: true },
    );
    this.#track(shown, note(shown, "echo pending"), sent);
    return true;
  }

  /** @param {string} line @param {Entry} echo @param {Promise<boolean>} sent */
  async #track(line, echo, sent) {
    this.#story.add(echo);
    const arrived = await sent;
    this.#story.restyle(echo, arrived ? "echo" : "echo unsent");
    if (!arrived) this.#failed(line);
  }

  /** @param {string} what */
  #failed(what) {
    this.#story.add(note(`Not sent, as the link was down: ${what}`, "aside"));
  }
}
