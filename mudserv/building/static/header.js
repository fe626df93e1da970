// The top of the form: which zone and entry it shows, and what can be done with that entry.

import { titled } from "./controls.js";
import { ask, NAME } from "./dialog.js";

/** @import { Studio } from "./studio.js" */
/** @import { Form, Shape } from "./types.js" */

const KINDS = ["room", "mob", "item", "shop", "quest", "recipe", "trigger", "help", "zone"];

/** @param {Studio} studio @param {Form} form */
export function headerOf(studio, form) {
  const { element, button } = studio.api;
  const tabs = KINDS.map((kind) => {
    const attributes = { "aria-pressed": String(kind === form.kind), name: `tab ${kind}` };
    return button(attributes, () => turnTo(studio, kind), titled(kind));
  });
  const close = button({ "aria-label": "Stop building" }, () => studio.close(), "×");
  const kinds = form.kind in form.entries && form.kind !== "zone" ? ["zone", form.kind] : ["zone"];
  const tools = Object.entries(toolsFor(studio, form)).map(([label, press]) => {
    const tool = studio.fields.tool(label, press ?? (() => {}));
    return Object.assign(tool, { disabled: !press });
  });
  return [
    element("nav", { "aria-label": "Kinds of entry" }, ...tabs, close),
    element("div", { class: "pickers" }, ...kinds.map((kind) => picker(studio, form, kind))),
    element("div", { class: "tools" }, ...tools),
    ...(form.editable ? [] : [element("small", {}, "You may read this, but not change it.")]),
  ];
}

/** @param {string} kind @param {string | number} id */
const words = (kind, id) => `${kind} ${kind === "help" ? JSON.stringify(id) : id}`;

/** @param {Studio} studio @param {Form} form @param {string} kind */
function picker(studio, form, kind) {
  const { element } = studio.api;
  const chosen = String(kind === form.kind ? form.id : form.zone);
  const options = Object.entries({ [chosen]: "deleted", ...form.entries[kind] }).map(([id, name]) =>
    element(
      "option",
      { value: id, ...(id === chosen && { selected: "" }) },
      id === name ? name : `${name} (${id})`,
    ),
  );
  const select = element(
    "select",
    { "aria-label": titled(kind), name: `pick ${kind}` },
    ...options,
  );
  select.addEventListener("change", () => studio.run({ show: words(kind, select.value) }));
  return select;
}

/** @param {Studio} studio @param {string} kind */
function turnTo(studio, kind) {
  const { zone, entries } = studio.form;
  const standing = kind === "room" && studio.here in entries.room ? studio.here : undefined;
  const id = kind === "zone" ? zone : (standing ?? Object.keys(entries[kind])[0]);
  if (id === undefined) make(studio, kind);
  else studio.run({ show: words(kind, id) });
}

/** @param {Studio} studio @param {string} kind */
function make(studio, kind) {
  const { editors, zone, entries, item_kinds } = studio.form;
  /** @type {Record<string, Shape>} */
  const fields = kind === "shop" ? { keeper: { form: "int", refers: "mob" } } : { name: NAME };
  if (kind === "item") fields.kind = { form: "choice", choices: item_kinds, default: "other" };
  const title = kind === "zone" ? "New zone" : `New ${kind} in ${entries.zone[zone]}`;
  ask(studio, title, "Make", fields, ({ name, ...rest }) => {
    const settings = Object.entries({ ...rest, zone: String(zone) }).filter(
      ([, value]) => value !== "",
    );
    const all = [editors[kind], "new", name, ...settings.map((pair) => pair.join("="))];
    return { line: all.filter(Boolean).join(" "), next: `latest ${kind}` };
  });
}

/** A tool without a function is shown disabled.
 * @param {Studio} studio @param {Form} form @returns {Record<string, (() => unknown) | null>} */
function toolsFor(studio, { kind, id, editor, editable, zone, data, undo, redo }) {
  /** @param {string} line @param {string} [next] */
  const run = (line, next) => () => studio.run({ line, next });
  const go = () => {
    const room = kind === "room" ? id : Object.keys(studio.form.entries.room)[0];
    studio.run({ line: `goto ${room}`, next: `room ${room}` });
    studio.run({ line: "reveal" });
  };
  const remove = () =>
    ask(studio, `Delete ${studio.form.data.name ?? `${kind} ${id}`}?`, "Delete", {}, () => ({
      line: `${editor} delete`,
    }));
  const looking = {
    ...(data && (kind === "room" || kind === "zone") && { "Go there": go }),
    ...(data && kind === "zone" && { Check: () => studio.outbox.send({ type: "check", zone }) }),
  };
  if (!editable) return looking;
  const copy = run(`${editor} copy zone=${zone}`, `latest ${kind}`);
  return {
    ...looking,
    ...(data && (kind === "mob" || kind === "item") && { Load: run(`load ${kind} ${id}`) }),
    ...(data && kind === "zone" && { Reset: run(`zreset ${id}`) }),
    ...(kind !== "world" && { "New…": () => make(studio, kind) }),
    ...(data && kind !== "help" && kind !== "world" && { Copy: copy }),
    ...(data && kind !== "world" && { "Delete…": remove }),
    Undo: undo ? () => studio.run({ line: `undo ${studio.form.undo}` }) : null,
    Redo: redo ? () => studio.run({ line: `undo ${studio.form.redo}` }) : null,
  };
}
