// The live map: what it shows, where it looks, and what a tap on it does.

import { Chart } from "./chart.js";
import { part } from "./dom.js";
import { followGestures } from "./gestures.js";
import { drawCompanion, drawLevel, point } from "./map-drawing.js";
import { offerPlaces, steps } from "./places.js";

/** @import { Placed } from "./chart.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Menu } from "./menu.js" */
/** @import { Commands } from "./protocol.js" */
/** @import { Walker } from "./walker.js" */

// The server ignores surveys that come faster than four a second.
const SURVEY_EVERY = 400;

export class LiveMap {
  chart = new Chart();
  /** Called after each drawing, to add to it. @type {((layer: Element, level: number) => void)[]} */
  drawHooks = [];
  /** One that returns true takes the tap. @type {((room: Placed, anchor: Element) => boolean)[]} */
  tapHooks = [];
  /** Asks for a `map` command. */
  survey;
  #walker;
  #menu;
  /** @type {Commands["party"]} */
  #party = [];
  #name = "";
  #view = { x: 0, y: 0, level: 0, zoom: matchMedia("(width < 46rem)").matches ? 0.8 : 1 };
  #stale = false;
  #surveyTimer = 0;
  #frame = 0;

  /**
   * @param {Connection} connection
   * @param {Walker} walker
   * @param {Menu} menu
   * @param {(line: string) => void} command
   */
  constructor(connection, walker, menu, command) {
    this.#menu = menu;
    this.#walker = walker;
    this.survey = () => void connection.send("survey");
    walker.onChange = () => this.redraw();
    connection.on("here", (arrival) => this.#arrive(arrival));
    connection.on("map", (rooms) => {
      this.#stale = false;
      this.chart.replace(rooms);
      this.redraw();
    });
    connection.on("status", ({ name }) => {
      this.#name = name;
    });
    connection.on("party", (party) => {
      this.#party = party;
      this.redraw();
    });
    this.#listenToControls();
    offerPlaces(
      this.chart,
      (id) => this.#walkTo(id),
      (words) => command(`map ${words}`),
    );
    followGestures(part("chart"), {
      tap: (target, byTouch) => this.#tap(target, byTouch),
      drag: (right, down) => this.#pan(right, down),
      zoom: (factor) => this.#zoom(factor),
    });
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** @param {Commands["here"]} arrival */
  #arrive(arrival) {
    if (!this.chart.move(arrival)) this.#stale = true;
    if (!this.#surveyTimer) this.#surveyUntilFresh();
    const { here } = this.chart;
    if (here) Object.assign(this.#view, point(here), { level: here.z });
    part("place").textContent = here?.name ?? "You cannot see where you are";
    part("zone").textContent = arrival.zone;
    part("needle").style.rotate = `${arrival.heading}rad`;
    this.redraw();
  }

  #surveyUntilFresh() {
    if (this.#stale) this.survey();
    this.#surveyTimer = this.#stale ? setTimeout(() => this.#surveyUntilFresh(), SURVEY_EVERY) : 0;
  }

  #draw() {
    const { chart } = this;
    const { here, rooms } = chart;
    const { level } = this.#view;
    const layer = part("rooms");
    layer.replaceChildren(...drawLevel(chart, level, new Set(this.#walker.ahead)));
    const companions = this.#party.filter(({ name }) => name !== this.#name);
    for (const [index, { name, room: id }] of companions.entries()) {
      const room = rooms.get(id);
      const rank = companions.slice(0, index).filter((other) => other.room === id).length;
      if (room?.z === level) layer.append(drawCompanion(room, name, rank));
    }
    for (const hook of this.drawHooks) hook(layer, level);
    part("you").style.visibility = here?.z === level ? "" : "hidden";
    if (here) part("you").style.translate = `${point(here).x}px ${point(here).y}px`;
    const above = level - (here?.z ?? level);
    part("level").textContent = above ? `${Math.abs(above)} ${above > 0 ? "above" : "below"}` : "";
    part("level-up").hidden = ![...rooms.values()].some(({ z }) => z > level);
    part("level-down").hidden = ![...rooms.values()].some(({ z }) => z < level);
    part("map").classList.toggle("dark", !here);
    this.#aim();
  }

  #aim() {
    const { x, y, zoom } = this.#view;
    part("camera").style.transform = `scale(${zoom}) translate(${-x}px, ${-y}px)`;
  }

  /** @param {number} right @param {number} down */
  #pan(right, down) {
    this.#view.x -= right / this.#view.zoom;
    this.#view.y -= down / this.#view.zoom;
    this.#aim();
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#view.zoom = Math.max(0.35, Math.min(2, this.#view.zoom * factor));
    this.#aim();
  }

  #listenToControls() {
    part("zoom-in").addEventListener("click", () => this.#zoom(1.3));
    part("zoom-out").addEventListener("click", () => this.#zoom(1 / 1.3));
    for (const [id, step] of Object.entries({ "level-up": 1, "level-down": -1 })) {
      part(id).addEventListener("click", () => {
        this.#view.level += step;
        this.redraw();
      });
    }
  }

  /** A finger cannot hover, so it is told the room's name first. @param {Element} target @param {boolean} byTouch */
  #tap(target, byTouch) {
    const anchor = target.closest("[data-room]");
    const room = anchor && this.chart.rooms.get(Number(anchor.getAttribute("data-room")));
    if (!room) return false;
    if (this.tapHooks.some((hook) => hook(room, anchor))) return true;
    if (byTouch) this.#introduce(room, anchor);
    else this.#walkTo(room.id);
    return true;
  }

  /** @param {Placed} room @param {Element} anchor */
  #introduce(room, anchor) {
    const route = this.chart.routes().get(room);
    const detail = route?.length
      ? `walk ${steps(route.length)}`
      : route
        ? "you are here"
        : "no safe way";
    this.#menu.open(anchor, [{ label: room.name, detail, choose: () => this.#walkTo(room.id) }]);
  }

  /** @param {number} id */
  #walkTo(id) {
    this.#walker.follow(() => [...this.chart.routes()].find(([room]) => room.id === id)?.[1]);
  }
}
