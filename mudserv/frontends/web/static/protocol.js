// How to read each of the server's commands. docs/comm.md lists their fields.

/** @import { In } from "./comm.js" */
/** @typedef {{ [Name in keyof typeof READERS]: ReturnType<(typeof READERS)[Name]> }} Commands */
/** @typedef {ReturnType<typeof span>} Span */
/** @typedef {ReturnType<typeof line>} Line */
/** @typedef {ReturnType<typeof item>} Item */
/** @typedef {ReturnType<typeof action>} Action */
/** @typedef {ReturnType<typeof way>} Way */
/** @typedef {ReturnType<typeof room>} Room */

export const Layout = { PROSE: 0, FIXED: 1, ART: 2, HEADING: 3, OWN_TALK: 4 };
export const Barrier = { NONE: 0, DOOR: 1, CLOSED_DOOR: 2 };
export const NO_ROOM = -1;
export const NO_COLOR = -1;
/** Begins the command that lists what can be done with a thing. The page makes that a menu. */
export const ACTIONS_OF = "actions ";

/** The opcodes that `taken` does not count. */
export const NOT_INPUT = new Set(
  "ping watch login create resume seen survey tally inquire choose list_tools".split(" "),
);

const HAS_COLOR = 16;
const HAS_BACKGROUND = 32;
const HAS_ACTIONS = 64;
const SUGGESTED = 128;

/**
 * An Int16U count, then that many of something.
 * @template T
 * @param {In} fields
 * @param {(fields: In) => T} read
 */
export function list(fields, read) {
  return Array.from({ length: fields.unpackInt16U() }, () => read(fields));
}

/** A command as it is shown, without the ids that tell namesakes apart. @param {string} command */
export const unpinned = (command) => command.replace(/(?<=\S)#\d+(?= |$)/g, "");

/** @param {{ spans: { text: string }[] }} line */
export const wordsOf = ({ spans }) => spans.map((span) => span.text).join("");

/** @param {In} fields */
const text = (fields) => fields.unpackLongString();

/** @param {In} fields */
function span(fields) {
  const flags = fields.unpackInt8U();
  return {
    emphasis: flags & 15,
    suggested: (flags & SUGGESTED) > 0,
    color: flags & HAS_COLOR ? fields.unpackInt32() : NO_COLOR,
    background: flags & HAS_BACKGROUND ? fields.unpackInt32() : NO_COLOR,
    actions: flags & HAS_ACTIONS ? list(fields, text) : [],
    text: fields.unpackVeryLongString(),
  };
}

/** @param {In} fields */
const line = (fields) => ({
  layout: fields.unpackInt8U(),
  channel: fields.unpackString(),
  spans: list(fields, span),
});

/** @param {In} fields */
const item = (fields) => ({
  name: text(fields),
  handle: text(fields),
  kind: fields.unpackString(),
  wearable: fields.unpackInt8U() > 0,
  slot: fields.unpackString(),
});

/** @param {In} fields */
const way = (fields) => ({
  direction: fields.unpackString(),
  to: fields.unpackInt32(),
  barrier: fields.unpackInt8U(),
  returns: fields.unpackInt8U() > 0,
});

/** @param {In} fields */
const room = (fields) => ({
  id: fields.unpackInt32(),
  name: text(fields),
  terrain: fields.unpackString(),
  deadly: fields.unpackInt8U() > 0,
  ways: list(fields, way),
});

/** @param {In} fields */
const action = (fields) => ({ label: text(fields), detail: text(fields), line: text(fields) });

/** @satisfies {Record<string, (fields: In) => unknown>} */
export const READERS = {
  table: (fields) =>
    list(fields, () => ({ code: fields.unpackInt8U(), name: fields.unpackString() })),
  pong: (fields) => fields.unpackInt32U(),
  taken: (fields) => fields.unpackInt32U(),
  actions: (fields) => ({ thing: text(fields), actions: list(fields, action) }),
  tools: (fields) => ({
    maySend: fields.unpackInt8U() > 0,
    problem: text(fields),
    tools: list(fields, () => ({
      kind: fields.unpackString(),
      cue: text(fields),
      command: text(fields),
    })),
  }),
  hello: (fields) => ({
    version: fields.unpackString(),
    longestLine: fields.unpackInt32U(),
    greeting: list(fields, line),
  }),
  questions: (fields) =>
    list(fields, () => ({
      key: fields.unpackString(),
      label: fields.unpackString(),
      answer: text(fields),
      several: fields.unpackInt8U() > 0,
      options: list(fields, () => ({ name: fields.unpackString(), about: text(fields) })),
    })),
  result: (fields) => ({
    ok: fields.unpackInt8U() > 0,
    field: fields.unpackString(),
    message: text(fields),
  }),
  goodbye: text,
  token: (fields) => fields.unpackString(),
  line,
  prompt: (fields) => ({
    question: fields.unpackString(),
    secret: fields.unpackInt8U() > 0,
    spans: list(fields, span),
  }),
  bell: () => null,
  vitals: (fields) =>
    list(fields, () => fields.unpackString())
      .map((pool) => ({ pool, now: fields.unpackInt32() }))
      .map((gauge) => ({ ...gauge, most: fields.unpackInt32() })),
  opponent: (fields) => ({ name: text(fields), percent: fields.unpackInt8U() }),
  status: (fields) => ({
    name: fields.unpackString(),
    calling: fields.unpackString(),
    role: fields.unpackString(),
    position: fields.unpackString(),
    facts: list(fields, () => ({ label: text(fields), value: text(fields) })),
  }),
  belongings: (fields) => ({ carried: list(fields, item), worn: list(fields, item) }),
  affects: (fields) => list(fields, () => ({ name: text(fields), seconds: fields.unpackInt32() })),
  party: (fields) =>
    list(fields, () => ({
      name: text(fields),
      level: fields.unpackInt16U(),
      pools: list(fields, () => ({ pool: fields.unpackString(), percent: fields.unpackInt8U() })),
      room: fields.unpackInt32(),
    })),
  verbs: (fields) => list(fields, () => fields.unpackString()),
  here: (fields) => ({
    zone: text(fields),
    cameFrom: fields.unpackInt32(),
    heading: fields.unpackRad(),
    climb: fields.unpackInt8(),
    room: fields.unpackInt8U() ? room(fields) : null,
  }),
  map: (fields) =>
    list(fields, () => ({
      x: fields.unpackFloat(),
      y: fields.unpackFloat(),
      z: fields.unpackFloat(),
      ...room(fields),
    })),
};
