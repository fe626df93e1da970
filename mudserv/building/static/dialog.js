// A small dialog that makes one edit. It stays open, with the reason, if the edit is refused.

import { control, read, titled, typed, write } from "./controls.js";

/** @import { Studio } from "./studio.js" */
/** @import { Edit, Shape } from "./types.js" */

/**
 * @param {Studio} studio
 * @param {string} title
 * @param {string} action
 * @param {Record<string, Shape>} fields
 * @param {(answers: Record<string, string>) => Edit | void} editOf Takes each field as typed.
 */
export function ask(studio, title, action, fields, editOf) {
  const { element, button } = studio.api;
  const { work } = studio.outbox;
  const rows = Object.entries(fields).map(([name, shape]) => {
    const input = control(studio, name, shape, undefined);
    input.required = Boolean(shape.required);
    write(input, work.dialogs[title]?.[name] ?? read(input));
    return { name, shape, input };
  });
  const dialog = element("dialog", { class: "builder", "aria-label": title });
  const reason = element("p", { class: "remark", role: "alert" });
  const submit = element("button", { class: "primary" }, action);
  const labels = rows.map(({ name, input }) =>
    element("label", {}, element("span", {}, titled(name)), input),
  );
  const cancel = button({ class: "quiet" }, () => dialog.close(), "Cancel");
  const footer = element("footer", {}, cancel, submit);
  const form = element("form", {}, element("h2", {}, title), ...labels, reason, footer);

  const attempt = async () => {
    const answers = rows.map(({ name, shape, input }) => [name, typed(studio, shape, input)]);
    const edit = editOf(Object.fromEntries(answers));
    if (!edit) return "";
    if (!studio.outbox.online) reason.textContent = "This will be sent once you are connected.";
    const outcome = await studio.run(edit, () => dialog.open);
    return outcome.accepted ? "" : outcome.reason || "That was refused.";
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    reason.textContent = await attempt().catch((error) => error.message);
    submit.disabled = false;
    if (!reason.textContent) dialog.close();
  });
  form.addEventListener("input", () => {
    work.dialogs[title] = Object.fromEntries(rows.map(({ name, input }) => [name, read(input)]));
    work.save();
  });
  dialog.addEventListener("close", () => {
    dialog.remove();
    delete work.dialogs[title];
    work.save();
  });
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {Shape} */
export const NAME = { form: "text", required: true };

/** @param {string} refers @returns {Shape} */
export const reference = (refers) => ({ form: "int", refers, required: true });

/** @param {string[]} choices @returns {Shape} */
export const choice = (choices) => ({ form: "choice", choices, required: true });
