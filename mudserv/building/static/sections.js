// The parts of a form that the schema alone would make hard: doors, placing, resets, goals, scripts.

import { capital, control, spaced } from "./controls.js";
import { ask, choice, NAME, reference } from "./dialog.js";

/** @import { Fields } from "./fields.js" */
/** @import { Form, Shape } from "./types.js" */
/** @typedef {(ui: Fields, form: Form, shape: any) => HTMLElement[]} Section */

/** @type {Record<string, string>} */
const USUAL_GOALS = { mob: "kill_mob", item: "get_item", room: "reach_room" };
/** @param {string} goal */
const targetKind = (goal) => goal.split("_")[1];

/** @type {Section} */
function exits(ui, form, shape) {
  const { studio } = ui;
  const ways = form.data.exits ?? {};
  const free = () => {
    const taken = studio.form.data.exits ?? {};
    return choice(shape.choices.filter((/** @type {string} */ d) => taken[d]?.to === undefined));
  };
  /** @param {string} action @param {Record<string, Shape>} fields */
  const tool = (action, fields) =>
    ui.tool(`${action}…`, () =>
      ask(
        studio,
        `${action} from room ${form.id}`,
        action,
        { direction: free(), ...fields },
        (a) => ({
          line: [action.toLowerCase(), form.id, ...Object.values(a)].join(" "),
        }),
      ),
    );
  const rows = Object.entries(ways).map(([direction, way]) =>
    exit(ui, form, direction, way, shape.member.fields),
  );
  const tools = [tool("Dig", { name: NAME }), tool("Link", { room: reference("room") })];
  return [ui.group("exits", [...tools, ui.adder(shape, ways, "exits")], rows)];
}

/** @param {Fields} ui @param {Form} form @param {string} direction @param {any} way @param {any} shapes */
function exit(ui, form, direction, way, shapes) {
  const { studio } = ui;
  const path = `exits.${direction}`;
  const door = form.extras.doors[direction];
  const rdoor = `rdoor ${form.id} ${direction}`;
  /** @param {string} name */
  const plain = (name) => ui.single(name, shapes[name], way[name], `${path}.${name}`);
  const hang = () => {
    const { state, key } = shapes.door.fields;
    const fields = { name: NAME, state: { ...state, default: "closed" }, key };
    ask(studio, `A door to the ${direction}`, "Hang it", fields, (a) => ({
      line: `${rdoor} ${a.name} ${a.state}${a.key ? ` key=${a.key}` : ""}`,
    }));
  };
  const doorFields = () => {
    const values = { ...way.door, state: door.state };
    const shared = Object.entries(shapes.door.fields).map(([name, shape]) => {
      const at = `${path}.door.${name}`;
      if (name === "hidden") return ui.single("hidden on this side", shape, values[name], at);
      return ui.single(name, shape, values[name], at, (v) => `${rdoor} ${name}=${v || "none"}`);
    });
    const name = ui.single("name", NAME, door.name, `${path}.keywords`, (v) => `${rdoor} ${v}`);
    return [studio.api.element("div", { class: "fields" }, name, ...shared)];
  };
  const unhang = () => studio.run({ line: `${rdoor} none` });
  const fields = () => [
    plain("to"),
    plain("description"),
    ...(door ? [] : [plain("keywords")]),
    door
      ? ui.group("door, on both sides", [ui.tool("Remove the door", unhang)], doorFields())
      : ui.group("door", [ui.tool("Add a door", hang)], []),
  ];
  const unlink = () => {
    const { address, revision } = studio.form;
    studio.run({ line: `unlink ${form.id} ${direction}`, basis: [address, path, revision] });
  };
  const beyond = way.to === undefined ? "a view" : studio.names.of("room", way.to);
  const words = door ? `${beyond} · ${door.name}, ${door.state}` : beyond;
  const remover = ui.tool("×", unlink, `Remove the exit ${direction}`);
  return ui.fold(path, direction, words, [remover], fields);
}

/** Where a mob stands and what it has, or where an item lies. @param {Fields} ui @param {Form} form */
function whereabouts(ui, { kind, editor, extras: { places, gear } }) {
  const { studio } = ui;
  const { element } = studio.api;
  /** @param {string} name @param {string} verb @param {string} what @param {HTMLElement[]} chips */
  const group = (name, verb, what, chips, none = "") => {
    const add = () =>
      ask(studio, capital(name), "Add", { [what]: reference(what) }, (answers) => ({
        line: `${editor} ${verb} ${answers[what]}`,
      }));
    const body = chips.length ? element("div", { class: "chips" }, ...chips) : null;
    const parts = body ? [body] : none ? [element("small", {}, none)] : [];
    return ui.group(name, [ui.tool("Add", add, `Add to ${name}`)], parts);
  };
  const rooms = places.map((/** @type {number} */ room) =>
    ui.chip(studio.names.of("room", room), () => ui.send(`unplace ${room}`)),
  );
  if (kind === "item") return [group("lies in", "place", "room", rooms)];
  /** @param {boolean} worn */
  const items = (worn) =>
    /** @type {{ item: number, slot: string | null, copies: number }[]} */ (gear)
      .filter(({ slot }) => Boolean(slot) === worn)
      .map(({ item, slot, copies }) => {
        const some = copies < places.length ? `${copies} of ${places.length}` : "";
        const words = [studio.names.of("item", item), slot, some].filter(Boolean).join(" · ");
        return ui.chip(words, () => ui.send(`take ${item} ${slot ?? ""}`));
      });
  const stands = group("stands in", "place", "room", rooms, "Nowhere yet, so nobody can meet it.");
  if (!places.length) return [stands];
  return [
    stands,
    group("wears", "equip", "item", items(true)),
    group("carries", "give", "item", items(false)),
  ];
}

/** @type {Section} */
function resets(ui, { data, extras }, shape) {
  const heads = new Set(extras.heads);
  const rows = /** @type {any[]} */ (data.resets ?? []).map((step, index) => {
    const number = index + 1;
    const path = `resets.${number}`;
    /** @param {string} sign @param {string} verb @param {string} label */
    const tool = (sign, verb, label) =>
      ui.tool(sign, () => ui.send(`${verb} ${number}`, path), label);
    const tools = [
      tool("↑", "up", `Move reset ${number} up`),
      tool("↓", "down", `Move reset ${number} down`),
      tool("×", "drop", `Remove reset ${number}`),
    ];
    const fields = () => ui.of(shape.member, step, `${path}.`);
    const row = ui.fold(path, String(number), ui.summary(shape.member, step), tools, fields);
    row.classList.toggle("dependent", !heads.has(index));
    return row;
  });
  return [ui.group("resets", [ui.adder(shape, data.resets, "resets")], rows)];
}

/** A goal of another kind asks for its target, so that the two always agree. @type {Section} */
function goal(ui, { editor, data }, shape) {
  /** @param {string} chosen */
  const lineOf = (chosen) => {
    const kind = targetKind(chosen);
    if (kind === targetKind(data.goal)) return `${editor} goal ${chosen}`;
    const title = `Which ${kind} is it to ${chosen.split("_")[0]}?`;
    ask(ui.studio, title, "Set the goal", { [kind]: reference(kind) }, (answers) => ({
      line: `${editor} goal=${chosen} target=${answers[kind]}`,
    }));
    return null;
  };
  return [ui.single("goal", shape, data.goal, "goal", lineOf)];
}

/** A target of another kind brings the usual goal for that kind. @type {Section} */
function target(ui, { editor, data }, plain) {
  const { studio } = ui;
  const shape = { ...plain, refers: "target" };
  const input = control(studio, "target", shape, undefined);
  input.setAttribute("value", studio.names.label("target", data.target, targetKind(data.goal)));
  const line = () => {
    const [kind, id] = studio.names.resolve("target", input.value.trim());
    const { goal: now } = studio.form.data;
    const fits = kind === "target" || kind === targetKind(now);
    return `${editor} goal=${fits ? now : USUAL_GOALS[kind]} target=${id}`;
  };
  return [ui.labelled("target", shape, input, line)];
}

/** @type {Section} */
function script(ui, { editor, data, extras }, shape) {
  const { studio } = ui;
  const { element } = studio.api;
  const field = ui.single("script", shape, data.script, "script");
  const area = /** @type {HTMLTextAreaElement} */ (field.querySelector("textarea"));
  area.spellcheck = false;
  area.autocapitalize = "none";
  /** @type {[number, string][]} */
  const problems = extras.problems;
  const marked = problems.filter(([line]) => line);
  // One stripe behind each line that has a problem.
  area.style.backgroundImage = marked.map(() => "var(--stripe)").join();
  area.style.backgroundPositionY = marked.map(([n]) => `calc(0.35rem + ${n - 1}lh)`).join();
  const lines = area.value.split("\n");
  for (const [line, message] of problems) {
    const source = line ? [element("code", {}, lines[line - 1] ?? "")] : [];
    const text = capital(line ? `line ${line}: ${message}.` : `${message}.`);
    field.append(element("p", { class: "remark" }, text, ...source));
  }
  /** @type {Record<string, any>[]} */
  const examples = extras.examples;
  const title = data.script ? "Replace the script with an example" : "Start from an example";
  const pick = () =>
    ask(studio, title, "Use it", { example: choice(examples.map((e) => e.title)) }, (answers) => {
      const e = examples.find((each) => each.title === answers.example) ?? {};
      const texts = `argument=${JSON.stringify(e.argument)} script=${JSON.stringify(e.script)}`;
      const header = `owner=${e.owner} types=${e.types} number=${e.number} language=dg`;
      return { line: `${editor} ${header} ${texts}` };
    });
  field.append(element("div", {}, ui.tool("Examples…", pick)));
  return [field];
}

/** By kind and field. @type {Record<string, Section>} */
const SECTIONS = {
  "room exits": exits,
  "zone resets": resets,
  "quest goal": goal,
  "quest target": target,
  "trigger script": script,
};
/** These come first, since a writer wants them first. @type {Record<string, string[]>} */
const LEADING = {
  room: ["name", "description", "exits"],
  mob: ["name", "keywords", "presence", "description"],
  item: ["name", "keywords", "presence", "description", "kind"],
  trigger: ["name", "script"],
};

/** @param {Fields} ui @param {Form} form */
export function sectionsOf(ui, form) {
  const { kind, data, extras } = form;
  const shapes = form.shape.fields ?? {};
  /** @param {string} name */
  const section = (name) =>
    SECTIONS[`${kind} ${name}`]?.(ui, form, shapes[name]) ?? [
      ui.field(name, shapes[name], data[name], name),
    ];
  const leading = LEADING[kind] ?? [];
  const rest = Object.keys(shapes).filter(
    (name) => !leading.includes(name) && (name !== "foreign" || data[name]),
  );
  const placed = extras.places ? whereabouts(ui, form) : [];
  return [...leading.flatMap(section), ...placed, ...rest.flatMap(section)];
}

/** @param {Fields} ui @param {Form} form */
export function historyOf(ui, { history }) {
  const { element } = ui.studio.api;
  const rows = history.map(({ number, author, when, summary, undone }) => {
    const undo = () => ui.studio.run({ line: `undo ${number}` });
    const by = element("small", {}, `${author}, ${when}${undone ? ", undone" : ""}`);
    const tools = undone ? [] : [ui.tool("Undo", undo, `Undo edit ${number}`)];
    return element("li", {}, element("span", {}, capital(spaced(summary)), by), ...tools);
  });
  const list = element("ol", { class: "history" }, ...rows);
  return ui.group("history", [], [rows.length ? list : element("small", {}, "No edits yet.")]);
}
