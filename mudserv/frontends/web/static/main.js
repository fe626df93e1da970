// Wires the page's parts to the connection, and hands plugins their API.

import { Actions } from "./actions.js";
import { notify, offerNotifications } from "./alerts.js";
import { followAppearance } from "./appearance.js";
import { directionAt, STEPS } from "./chart.js";
import { Chat } from "./chat.js";
import { Commander } from "./commands.js";
import { Connection } from "./connection.js";
import { button, element, part, shape } from "./dom.js";
import { Entry } from "./entry.js";
import { showGauges } from "./gauges.js";
import { ignoreDoubleClicks } from "./gestures.js";
import { Log, note } from "./log.js";
import { Gate, startAfresh } from "./login.js";
import { LiveMap } from "./map.js";
import { point } from "./map-drawing.js";
import { Menu } from "./menu.js";
import { showPad } from "./pad.js";
import { panel, showPanels } from "./panels.js";
import { ACTIONS_OF, Layout, list, unpinned, wordsOf } from "./protocol.js";
import { offerSearch } from "./search.js";
import { Tools } from "./tools.js";
import { Walker } from "./walker.js";

const SCROLLBACK = 3000;

const connection = new Connection();
const menu = new Menu();
const story = new Log(part("story"), SCROLLBACK, offer);
const chat = new Chat(offer);
const commander = new Commander(connection, story);
const entry = new Entry((line, secret) => interrupt() && commander.type(line, secret), tap);
const walker = new Walker(connection, (line, options) => commander.tap(line, options), print);
const map = new LiveMap(connection, walker, menu, tap);
const actions = new Actions(connection, menu, act);
const tools = new Tools(connection, actions, { tap, command, print });
let oriented = false;
/** Whether the text that is coming describes a room that a walk only passes through. */
let passing = false;
let loggingOut = false;

/** @param {string} text */
function print(text) {
  story.add(note(text, "aside"));
}

/** Returns whether it is on its way. @param {string} line */
function command(line) {
  return commander.tap(line, { shown: unpinned(line) });
}

/** A command of the player's own ends a walk, and their reading back. */
function interrupt() {
  walker.stop();
  story.follow();
  tools.attended();
  loggingOut = false;
  return true;
}

/** @param {string} line */
function tap(line) {
  interrupt();
  command(line);
}

/** An action that ends in a space is left to be finished. @param {string} action */
function act(action) {
  if (action.endsWith(" ")) entry.begin(action);
  else tap(action);
}

/** An open exit is taken at once. @param {Element} anchor @param {string[]} lines */
function offer(anchor, lines) {
  const [first] = lines;
  if (!connection.inGame) return;
  if (first.startsWith(ACTIONS_OF) && !first.endsWith(" ")) {
    return actions.openFor(anchor, first.slice(ACTIONS_OF.length));
  }
  if (lines.length === 1 || first in STEPS) return act(first);
  const choices = lines.map((action) => {
    const [verb, ...rest] = unpinned(action).replace(/ $/, "…").split(" ");
    return { label: verb, detail: rest.join(" "), choose: () => act(action) };
  });
  menu.open(anchor, choices);
}

/** @param {import("./log.js").Entry} line @param {boolean} missed */
function show(line, missed) {
  const heading = line.layout === Layout.HEADING;
  oriented ||= heading;
  if (!tools.apply(line, missed)) return;
  line.silent = passing && !heading && !line.channel;
  if (heading) passing = walker.ahead.length > 1;
  story.add(line);
  entry.learn(line);
  // After the rest of the message, which at login brings the verbs.
  queueMicrotask(() => entry.link(line));
  const news = line.layout !== Layout.OWN_TALK;
  if (line.channel) chat.add({ ...line, unread: news });
  if (line.channel === "tell" && news) notify(wordsOf(line));
}

const gate = new Gate(connection, {
  show,
  entered: () => entry.focus(),
  save: () => ({ story: story.recent, talk: chat.recent }),
  restore(saved) {
    for (const line of saved.story) {
      story.add({ ...line, kind: line.kind?.replace("pending", "doubtful"), silent: true });
    }
    for (const line of saved.talk) chat.add(line);
  },
});
connection.on("hello", ({ longestLine }) => {
  entry.longest = longestLine;
});
connection.on("prompt", (prompt) => {
  passing = false;
  if (!gate.playing) return;
  entry.ask(prompt);
  // Coming back to a character who never left shows no room, and a new page has none to go by.
  if (!oriented && !prompt.question) oriented = command("look");
});
connection.on("verbs", (verbs) => {
  entry.verbs = verbs;
});
connection.on("bell", () => {
  navigator.vibrate?.(200);
  part("story").animate({ opacity: [1, 0.4, 1] }, 400);
});

story.onBehind = (behind) => {
  part("newer").hidden = !behind;
};
part("newer").addEventListener("click", () => story.follow());
part("command").addEventListener("keydown", ({ key, location }) => {
  const pages = { PageUp: -1, PageDown: 1 }[key];
  if (pages && location !== KeyboardEvent.DOM_KEY_LOCATION_NUMPAD) story.scroll(pages);
});

part("log-out").addEventListener("click", () => {
  if (!gate.playing) return startAfresh();
  tap("quit");
  loggingOut = true;
});
connection.on("goodbye", () => loggingOut && startAfresh());
for (const id of ["to-tools", "to-find", "save", "characters", "log-out"]) {
  part(id).addEventListener("click", () => part("more").hidePopover(), { capture: true });
}
part("characters").addEventListener("click", () => tap("account"));
part("spoken").addEventListener("click", () => tap("toggle screenreader"));
// A press on these leaves the focus in the input line, and a phone's keyboard as it was.
part("game").addEventListener("mousedown", (event) => {
  if (document.activeElement !== part("command")) return;
  const commanding = '.text [role="button"], #pad, #chart, #entry .tool, #offered, #newer';
  if (event.target instanceof Element && event.target.closest(commanding)) event.preventDefault();
});

ignoreDoubleClicks(part("game"), ".text, #sheet li, #menu, #actions", (firstAt) =>
  menu.keepIfOpenedSince(firstAt),
);
followAppearance();
showGauges(connection);
showPanels(connection, (anchor, thing) => actions.openFor(anchor, thing));
offerNotifications(print);
offerSearch(() => {
  story.follow();
  entry.focus();
});
showPad(connection, (direction) => {
  interrupt();
  walker.go(direction);
});

const api = {
  connection,
  command,
  print,
  panel,
  menu,
  map,
  point,
  directionAt,
  list,
  element,
  shape,
  button,
};

// Before connecting, since a command that nothing can read loses the rest of its message.
const plugins = (document.documentElement.dataset.plugins ?? "").split(" ").filter(Boolean);
const install = async (/** @type {string} */ path) => (await import(`./${path}`)).default(api);
await Promise.all(plugins.map((path) => install(path).catch(reportError)));
connection.open();
