// What the page hands a module, and what the server sends in a `form`.

/**
 * @typedef {object} Api
 * @property {import("../../web/static/connection.js").Connection} connection
 * @property {import("../../web/static/map.js").LiveMap} map
 * @property {(line: string) => boolean} command
 * @property {(text: string) => void} print
 * @property {typeof import("../../web/static/map-drawing.js").point} point
 * @property {typeof import("../../web/static/dom.js").element} element
 * @property {typeof import("../../web/static/dom.js").shape} shape
 * @property {typeof import("../../web/static/dom.js").button} button
 */

/**
 * See `schema.py`.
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

/**
 * See `commands/forms.py`.
 * @typedef {object} Form
 * @property {string} kind
 * @property {number | string} id
 * @property {number} zone
 * @property {string} editor
 * @property {Record<string, string>} editors
 * @property {boolean} editable
 * @property {boolean} accepted
 * @property {Shape} shape
 * @property {Record<string, any>} data
 * @property {Record<string, Record<string, string>>} names
 */

export {};
