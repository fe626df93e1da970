// Matches a player's triggers against the game's text. Patterns have only `*` and `^`, so that
// matching never backtracks, and commands come out of an allowance, so that a loop stops itself.

/** @typedef {{ kind: string, cue: string, command: string }} Tool */

const MAX_MATCHED = 1000;
const BURST = 20;
const PER_SECOND = 1;

/**
 * What each `*` stands for, or null if the text does not match. Letter case does not count.
 * @param {string} pattern
 * @param {string} text
 */
export function match(pattern, text) {
  const lower = text.slice(0, MAX_MATCHED).toLowerCase();
  const [first, ...rest] = pattern.replace(/^\^/, "").toLowerCase().split("*");
  const start = lower.indexOf(first);
  if (start < 0 || (start > 0 && pattern.startsWith("^"))) return null;
  let at = start + first.length;
  const captures = [];
  for (const [index, piece] of rest.entries()) {
    const found = !piece && index === rest.length - 1 ? lower.length : lower.indexOf(piece, at);
    if (found < 0) return null;
    captures.push(text.slice(at, found));
    at = found + piece.length;
  }
  return captures;
}

/**
 * It is divided first, so that a `;` in another player's words starts no command.
 * @param {string} command
 * @param {string[]} [captures]
 */
export function commandsIn(command, captures = []) {
  const filled = (/** @type {string} */ part) =>
    part.replace(/\$([1-9])/g, (whole, number) => captures[number - 1] ?? whole).trim();
  return command.split(";").map(filled).filter(Boolean);
}

export class Triggers {
  /** @type {Tool[]} */
  tools = [];
  /** Set once the allowance has run out, until the player does something. */
  paused = false;
  #allowance = BURST;
  #at = 0;

  /**
   * The kinds of the triggers that match, and the commands that they may send.
   * @param {string} text
   * @param {number | null} now In milliseconds. With null, nothing is to be sent.
   */
  fire(text, now) {
    const kinds = new Set();
    const commands = [];
    for (const { kind, cue, command } of this.tools) {
      const captures = match(cue, text);
      if (captures) kinds.add(kind);
      if (captures && kind === "send") commands.push(...commandsIn(command, captures));
    }
    const allowed = now !== null && commands.length > 0 && this.#spend(commands.length, now);
    return { kinds, commands: allowed ? commands : [] };
  }

  /** @param {number} count @param {number} now */
  #spend(count, now) {
    this.#allowance = Math.min(BURST, this.#allowance + ((now - this.#at) / 1000) * PER_SECOND);
    this.#at = now;
    this.paused ||= count > this.#allowance;
    if (!this.paused) this.#allowance -= count;
    return !this.paused;
  }
}
