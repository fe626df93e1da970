// Finding words in the story, and saving it as a file.

import { element, field, part } from "./dom.js";

const lines = () => [...part("story").querySelectorAll("p, h2")];

/** @type {Element | undefined} */
let found;

/** @param {number} step -1 goes to an older line, 1 to a newer one, and 0 to the newest. */
function find(step) {
  const wanted = field("find-words").value.toLowerCase();
  const hits = wanted
    ? lines().filter((line) => line.textContent.toLowerCase().includes(wanted))
    : [];
  const at = step && found && hits.includes(found) ? hits.indexOf(found) + step : -1;
  found?.classList.remove("found");
  found = hits.at(at % hits.length);
  found?.classList.add("found");
  found?.scrollIntoView({ block: "center" });
  const place = found ? `${hits.indexOf(found) + 1} of ${hits.length}` : "None";
  part("find-count").textContent = wanted && place;
}

function save() {
  const text = lines().map((line) => `${line.matches(".echo") ? "> " : ""}${line.textContent}\n`);
  const href = URL.createObjectURL(new Blob(text, { type: "text/plain;charset=utf-8" }));
  const download = `${part("name").textContent} ${new Date().toLocaleDateString("sv")}.txt`;
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {() => void} finished */
export function offerSearch(finished) {
  const close = () => {
    part("find").hidden = true;
    field("find-words").value = "";
    find(0);
    finished();
  };
  part("to-find").addEventListener("click", () => {
    part("find").hidden = false;
    part("find-words").focus();
  });
  part("find-words").addEventListener("input", () => find(0));
  part("find").addEventListener("submit", (event) => {
    event.preventDefault();
    find(-1);
  });
  part("find-newer").addEventListener("click", () => find(1));
  part("find-close").addEventListener("click", close);
  part("find").addEventListener("keydown", ({ key }) => key === "Escape" && close());
  part("save").addEventListener("click", save);
}
