import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { In, Out } from "../../../mudserv/frontends/web/static/comm.js";

const vectors = JSON.parse(readFileSync(new URL("../../comm/vectors.json", import.meta.url)));
const hex = (out) => Buffer.from(out.bytes).toString("hex");

test("every vector of the original codec", () => {
  for (const vector of vectors.values) {
    const pack = () => new Out()[`pack${vector.type}`](vector.value);
    if (vector.error) {
      assert.throws(pack, new RegExp(vector.error));
      continue;
    }
    assert.equal(hex(pack()), vector.hex);
    const fields = new In(pack().bytes);
    assert.equal(fields[`unpack${vector.type}`](), vector.unpacked);
    assert.equal(fields.isMoreDataAvailable(), false);
  }
});

test("fields back to back", () => {
  const out = new Out();
  for (const [type, value] of vectors.back_to_back.fields) out[`pack${type}`](value);
  assert.equal(hex(out), vectors.back_to_back.hex);
});

test("what is not finite packs as zero", () => {
  assert.equal(hex(new Out().packInt8(NaN).packFloat(Infinity).packRad(NaN)), "0000000000");
});

test("a fixed size overflows, and a count is not believed", () => {
  assert.throws(() => new Out(3).packInt32(1), /Buffer overflow/);
  const lying = new In(Uint8Array.of(255, 255, 255, 255, 97, 0));
  assert.throws(() => lying.unpackVeryLongString(), /2 are left/);
});
