// One control for one value.

/** @import { Studio } from "./studio.js" */
/** @import { Shape } from "./types.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} text */
export const capital = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** @param {string} name */
export const titled = (name) => capital(spaced(name));

/** @param {any} value */
export const shown = (value) => (Array.isArray(value) ? value.join("-") : String(value ?? ""));

/** Whether line breaks within a paragraph are only spaces. @param {string} name @param {string} text */
const flows = (name, text) => name !== "script" && !/<(pre|art)>/.test(text);

/** @param {string} text */
const unwrapped = (text) => text.replace(/(?<=[^\n])\n(?=[^\n])/g, " ");

/** Short lines make small diffs in the zone's file. @param {string} text */
const wrapped = (text) =>
  text.replace(/(?=.{97})(.{1,96}) +|(.+)/g, (_, full, last) => last ?? `${full}\n`);

/** @param {Control} input @returns {input is HTMLInputElement & { type: "checkbox" }} */
const isBox = (input) => input.type === "checkbox";

/** @param {Control} input */
export const read = (input) => (isBox(input) ? (input.checked ? "yes" : "no") : input.value);

/** @param {Control} input @param {string} value */
export function write(input, value) {
  if (read(input) === value) return;
  if (isBox(input)) input.checked = value === "yes";
  else input.value = value;
}

/** @param {Studio} studio @param {string} name @param {Shape} shape @param {any} value @returns {Control} */
export function control({ api: { element }, names }, name, shape, value) {
  if (shape.form === "choice") {
    const usual = shape.default ?? (shape.required ? null : "");
    const choices = [...(usual === "" ? [""] : []), ...(shape.choices ?? [])];
    const options = choices.map((each) => element("option", { value: each }, spaced(each)));
    const select = element("select", { name }, ...options);
    return Object.assign(select, { value: value ?? usual ?? choices[0] });
  }
  if (shape.form === "bool") {
    const checked = value ?? shape.default;
    return Object.assign(element("input", { name, type: "checkbox" }), { checked });
  }
  const text = shown(value).replace(/\n$/, "");
  if (shape.form === "prose") {
    return element("textarea", { name }, flows(name, text) ? unwrapped(text) : text);
  }
  const hint = shown(shape.default) || { dice: "2d6+3", pair: "1-20" }[shape.form] || "";
  const input = element("input", { name, value: text, placeholder: hint, autocomplete: "off" });
  if (shape.refers) {
    names.suggest(input, shape.refers);
    if (text) input.defaultValue = names.label(shape.refers, value);
  }
  return input;
}

/**
 * What a builder would type for a control's value, or "" for none. Throws a RangeError for a name
 * that picks out nothing.
 * @param {Studio} studio @param {Shape} shape @param {Control} input
 */
export function typed({ names }, shape, input) {
  const value = read(input);
  if (shape.form === "bool" || shape.form === "choice") return value;
  if (!value.trim()) return ["text", "prose"].includes(shape.form) && shape.required ? '""' : "";
  if (shape.refers) return names.resolve(shape.refers, value.trim())[1];
  if (shape.form === "prose" && flows(input.name, value)) return JSON.stringify(wrapped(value));
  return shape.form !== "text" && /^\d+$/.test(value) ? value : JSON.stringify(value);
}

/** Gives `parent` these children, without moving any that it has: that would take their focus.
 * @param {Element} parent @param {Element[]} children */
export function patch(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  for (const [index, child] of children.entries()) {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  }
}
