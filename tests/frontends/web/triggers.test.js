import assert from "node:assert/strict";
import { test } from "node:test";
import { commandsIn, match, Triggers } from "../../../mudserv/frontends/web/static/triggers.js";

test("a star takes any text, a caret anchors, and nothing else is special", () => {
  assert.deepEqual(match('* TELLS you, "*"', 'Bob tells you, "Hi"'), ["Bob", "Hi"]);
  assert.deepEqual(match("gives you *", "Bob gives you a hat."), ["a hat."]);
  assert.deepEqual(match("^You are hungry", "You are hungry."), []);
  assert.equal(match("^You are hungry", 'Bob says, "You are hungry"'), null);
  assert.equal(match("(a+)+$", "aaaa"), null);
});

test("a pattern that would make a regular expression backtrack for ever just fails", () => {
  assert.equal(match(`${"*a".repeat(99)}*b`, "a".repeat(4096)), null);
});

test("another player's words start no command", () => {
  assert.deepEqual(commandsIn("say $1; nod", ["hi; drop all $1"]), ["say hi; drop all $1", "nod"]);
});

test("a loop runs out, and stays stopped however long it is left", () => {
  const triggers = new Triggers();
  triggers.tools = [{ kind: "send", cue: "echo", command: "say echo" }];
  const sent = Array.from({ length: 500 }, (_, at) => triggers.fire("echo", at).commands).flat();
  assert.equal(sent.length, 20);
  assert.deepEqual(triggers.fire("echo", 1e6).commands, []);
  triggers.paused = false;
  assert.deepEqual(triggers.fire("echo", 1e6).commands, ["say echo"]);
});
