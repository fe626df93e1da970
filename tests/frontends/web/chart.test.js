import assert from "node:assert/strict";
import { test } from "node:test";
import { Chart, STEPS } from "../../../mudserv/frontends/web/static/chart.js";

const room = (id, exits, deadly = false) => ({
  id,
  deadly,
  ways: Object.entries(exits).map(([direction, to]) => ({ direction, to, returns: to >= 0 })),
});

function walk(chart, direction, next) {
  const [east, north, climb] = STEPS[direction];
  const heading = Math.atan2(east, north);
  return chart.move({ room: next, cameFrom: chart.here.id, heading, climb });
}

function start(exits) {
  const chart = new Chart();
  assert.equal(chart.move({ room: room(1, exits), cameFrom: -1, heading: 0, climb: 0 }), false);
  return chart;
}

test("a square is walked without asking for a survey", () => {
  const chart = start({ east: -1, north: -1 });
  assert.ok(walk(chart, "east", room(2, { west: 1, north: -1 })));
  assert.ok(walk(chart, "north", room(3, { south: 2, west: -1 })));
  assert.ok(walk(chart, "west", room(4, { east: 3, south: 1 })));
  assert.equal(chart.rooms.get(1).ways[1].to, 4);
});

test("a loop that does not close on the grid needs one", () => {
  const chart = start({ east: -1, north: -1 });
  walk(chart, "east", room(2, { west: 1, north: -1 }));
  assert.equal(walk(chart, "north", room(3, { south: 2, west: 1 })), false);
});

test("so does coming near explored rooms that were never sent", () => {
  assert.equal(walk(start({ east: -1 }), "east", room(2, { west: 1, east: 9 })), false);
});

test("no route enters a deadly room", () => {
  const chart = start({ east: -1 });
  walk(chart, "east", room(2, { west: 1 }, true));
  walk(chart, "west", room(1, { east: 2 }));
  assert.equal(chart.routes().size, 1);
});
