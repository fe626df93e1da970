// What the page hands a module, and what passes between the forms and the server.

/**
 * @typedef {object} Api
 * @property {import("../../frontends/web/static/connection.js").Connection} connection
 * @property {import("../../frontends/web/static/map.js").LiveMap} map
 * @property {(line: string) => unknown} command
 * @property {(text: string) => void} print
 * @property {typeof import("../../frontends/web/static/map-drawing.js").point} point
 * @property {typeof import("../../frontends/web/static/chart.js").directionAt} directionAt
 * @property {typeof import("../../frontends/web/static/dom.js").element} element
 * @property {typeof import("../../frontends/web/static/dom.js").shape} shape
 * @property {typeof import("../../frontends/web/static/dom.js").button} button
 */

/**
 * See `model/schema.py`.
 * @typedef {object} Shape
 * @property {string} form
 * @property {string} [refers]
 * @property {string[]} [choices]
 * @property {Shape} [member]
 * @property {Record<string, Shape>} [fields]
 * @property {string} [about]
 * @property {boolean} [required]
 * @property {any} [default]
 */

/** @typedef {[zone: number, kind: string, id: number | string]} Address */

/**
 * See `forms/contents.py`.
 * @typedef {object} Form
 * @property {Address} address
 * @property {string} kind
 * @property {number | string} id
 * @property {number} zone
 * @property {string} editor
 * @property {Record<string, string>} editors
 * @property {string[]} item_kinds
 * @property {boolean} editable
 * @property {number} revision
 * @property {Shape} shape
 * @property {any} data
 * @property {Record<string, Record<string, string>>} entries
 * @property {Record<string, Record<string, string>>} names
 * @property {string[]} notes
 * @property {Record<string, any>} extras
 * @property {{ number: number, author: string, when: string, summary: string, undone: boolean }[]} history
 * @property {number | null} undo
 * @property {number | null} redo
 */

/**
 * See `Edit` in `commands/forms.py`. Only the page reads `draft`.
 * @typedef {object} Edit
 * @property {string} [id]
 * @property {string} [line]
 * @property {Address | string} [show]
 * @property {string} [next]
 * @property {[Address, path: string, revision: number]} [basis]
 * @property {[key: string, value: string]} [draft]
 */

/** @typedef {{ accepted: boolean, reason: string, conflict?: boolean }} Outcome */

export {};
