// The questions on the form for a new character. An answer may change the questions after it.

import { element, part } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Commands } from "./protocol.js" */

/** Returns what is chosen, as `create` and `choose` take it. */
export function answers() {
  const words = [...part("questions").querySelectorAll("fieldset")].map((set) => {
    const chosen = [...set.querySelectorAll("input")].filter(({ checked }) => checked);
    return `${set.name}=${chosen.map(({ value }) => value.replace(/\s+/g, "-"))}`;
  });
  return words.join(" ");
}

/** @param {Commands["questions"][number]} question */
function fieldset({ key, label, answer, several, options }) {
  const choices = options.map(({ name, about }) => {
    const input = element("input", {
      type: several ? "checkbox" : "radio",
      name: key,
      value: name,
    });
    input.defaultChecked = answer.split(",").includes(name);
    return element("label", {}, input, element("b", {}, name), element("small", {}, about));
  });
  return element("fieldset", { name: key }, element("legend", {}, label), ...choices);
}

/** @param {Connection} connection */
export function askQuestions(connection) {
  const list = part("questions");
  /** What each fieldset shows. One that stays the same is kept, with its focus. */
  const shown = new WeakMap();
  const ask = () => connection.send("choose", (out) => out.packLongString(answers()));
  connection.on("hello", ask);
  list.addEventListener("change", ask);
  connection.on("questions", (questions) => {
    for (const [index, question] of questions.entries()) {
      const old = list.children[index];
      const content = JSON.stringify([question.key, question.options]);
      if (shown.get(old) === content) continue;
      const made = fieldset(question);
      shown.set(made, content);
      if (old) old.replaceWith(made);
      else list.append(made);
    }
    for (const extra of [...list.children].slice(questions.length)) extra.remove();
  });
}
