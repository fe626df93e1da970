// One control for one value, and a small dialog made of them.

/** @import { Api, Shape } from "./types.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} name */
export const titled = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());

/** @param {any} value */
export const shown = (value) => (Array.isArray(value) ? value.join("-") : String(value ?? ""));

/** Whether line breaks within a paragraph are only spaces. @param {string} name @param {string} text */
export const flows = (name, text) => name !== "script" && !/<(pre|art)>/.test(text);

/** @param {string} text */
export const unwrapped = (text) => text.replace(/(?<=[^\n])\n(?=[^\n])/g, " ");

/** Short lines make small diffs in the zone's file. @param {string} text */
const wrapped = (text) =>
  text.replace(/(?=.{97})(.{1,96}) +|(.+)/g, (_, full, last) => last ?? `${full}\n`);

/** @param {Api} api @param {Shape} shape @param {any} value @returns {Control} */
export function control({ element }, shape, value) {
  if (shape.form === "choice") {
    const usual = shape.default ?? (shape.required ? null : "");
    const choices = [...(usual === "" ? [""] : []), ...(shape.choices ?? [])];
    const options = choices.map((each) => element("option", { value: each }, spaced(each)));
    return Object.assign(element("select", {}, ...options), {
      value: value ?? usual ?? choices[0],
    });
  }
  if (shape.form === "bool") {
    const checked = value ?? shape.default;
    return Object.assign(element("input", { type: "checkbox" }), { checked });
  }
  if (shape.form === "prose") return element("textarea", {}, shown(value).replace(/\n$/, ""));
  const hint = shown(shape.default) || { dice: "2d6+3", pair: "1-20" }[shape.form] || "";
  const input = element("input", { value: shown(value), placeholder: hint, autocomplete: "off" });
  if (shape.form === "int" && shape.refers) input.setAttribute("list", `${shape.refers}-numbers`);
  return input;
}

/** What a builder would type for a control's value, or "" for none. @param {Shape} shape @param {Control} input */
export function typed(shape, input) {
  if (shape.form === "bool") return "checked" in input && input.checked ? "yes" : "no";
  const wordy = shape.form === "text" || shape.form === "prose";
  if (!input.value.trim()) return wordy && shape.required ? '""' : "";
  const { name, value } = input;
  if (!wordy) return value.trim().replace(/\s+/g, shape.form === "pair" ? "-" : "");
  return JSON.stringify(shape.form === "prose" && flows(name, value) ? wrapped(value) : value);
}

/**
 * Resolves to each field as it would be typed, or to null if the builder thinks better of it.
 * @param {Api} api
 * @param {string} title
 * @param {string} action
 * @param {Record<string, Shape>} fields
 * @returns {Promise<Record<string, string> | null>}
 */
export function ask(api, title, action, fields) {
  const { element, button } = api;
  const rows = Object.entries(fields).map(([name, shape]) => {
    const input = control(api, shape, undefined);
    input.required = Boolean(shape.required);
    return { name, shape, input };
  });
  const dialog = element("dialog", { class: "builder", "aria-labelledby": "asking" });
  const form = element(
    "form",
    { method: "dialog" },
    element("h2", { id: "asking" }, title),
    ...rows.map(({ name, input }) =>
      element("label", {}, element("span", {}, titled(name)), input),
    ),
    element(
      "footer",
      {},
      button({ class: "quiet" }, () => dialog.close(), "Cancel"),
      element("button", { class: "primary", value: "yes" }, action),
    ),
  );
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      const answers = rows.map(({ name, shape, input }) => [name, typed(shape, input)]);
      resolve(dialog.returnValue ? Object.fromEntries(answers) : null);
    });
  });
}

/** @param {unknown} node @returns {node is HTMLInputElement | HTMLTextAreaElement} */
export const isTyped = (node) =>
  node instanceof HTMLTextAreaElement || (node instanceof HTMLInputElement && node.type === "text");
