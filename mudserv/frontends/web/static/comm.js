// The Comm codec. `mudserv/comm/codec.py` does the same, byte for byte.

const FLOAT_SCALE = 300;
const DOUBLE_SCALE = 1e6;
const RAD_SCALE = 1e4;

export class Out {
  #bytes;
  #fixed;
  #length = 0;

  /** @param {number} [size] With one, writing more than that many bytes is an error. */
  constructor(size) {
    this.#fixed = size !== undefined;
    this.#bytes = new Uint8Array(size ?? 64);
  }

  /** What has been written. */
  get bytes() {
    return this.#bytes.subarray(0, this.#length);
  }

  /** @param {number} value */
  packInt8(value) {
    return this.#integer(value, 1);
  }
  /** @param {number} value */
  packInt8U(value) {
    return this.#integer(value, 1);
  }
  /** @param {number} value */
  packInt16(value) {
    return this.#integer(value, 2);
  }
  /** @param {number} value */
  packInt16U(value) {
    return this.#integer(value, 2);
  }
  /** @param {number} value */
  packInt32(value) {
    return this.#integer(value, 4);
  }
  /** @param {number} value */
  packInt32U(value) {
    return this.#integer(value, 4);
  }
  /** @param {number} value */
  packFloat(value) {
    return this.#integer(value * FLOAT_SCALE, 2);
  }
  /** @param {number} value */
  packDouble(value) {
    return this.#integer(value * DOUBLE_SCALE, 4);
  }
  /** @param {number} value */
  packRadU(value) {
    return this.#integer(value * RAD_SCALE, 2);
  }
  /** @param {number} value */
  packRad(value) {
    return this.packRadU(value + Math.PI);
  }
  /** @param {string} text */
  packString(text) {
    return this.#text(text, 1);
  }
  /** @param {string} text */
  packLongString(text) {
    return this.#text(text, 2);
  }
  /** @param {string} text */
  packVeryLongString(text) {
    return this.#text(text, 4);
  }

  /** @param {number} value @param {number} width */
  #integer(value, width) {
    this.#reserve(width);
    for (let byte = 0; byte < width; byte++) this.#bytes[this.#length++] = value >> (8 * byte);
    return this;
  }

  /** @param {string} text @param {number} width */
  #text(text, width) {
    if (text.length >= 256 ** width) {
      throw new RangeError(`A string of ${text.length} units is too long for its count`);
    }
    this.#reserve(width + 2 * text.length);
    this.#integer(text.length, width);
    for (let unit = 0; unit < text.length; unit++) this.#integer(text.charCodeAt(unit), 2);
    return this;
  }

  /** @param {number} size */
  #reserve(size) {
    const needed = this.#length + size;
    if (needed <= this.#bytes.length) return;
    if (this.#fixed) throw new RangeError("Buffer overflow");
    const larger = new Uint8Array(2 * needed);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

export class In {
  #view;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  isMoreDataAvailable() {
    return this.#position < this.#view.byteLength;
  }

  unpackInt8() {
    return this.#view.getInt8(this.#take(1));
  }
  unpackInt8U() {
    return this.#view.getUint8(this.#take(1));
  }
  unpackInt16() {
    return this.#view.getInt16(this.#take(2), true);
  }
  unpackInt16U() {
    return this.#view.getUint16(this.#take(2), true);
  }
  unpackInt32() {
    return this.#view.getInt32(this.#take(4), true);
  }
  unpackInt32U() {
    return this.#view.getUint32(this.#take(4), true);
  }
  unpackFloat() {
    return this.unpackInt16() / FLOAT_SCALE;
  }
  unpackDouble() {
    return this.unpackInt32() / DOUBLE_SCALE;
  }
  unpackRadU() {
    return this.unpackInt16U() / RAD_SCALE;
  }
  unpackRad() {
    return this.unpackRadU() - Math.PI;
  }
  unpackString() {
    return this.#text(this.unpackInt8U());
  }
  unpackLongString() {
    return this.#text(this.unpackInt16U());
  }
  unpackVeryLongString() {
    return this.#text(this.unpackInt32U());
  }

  /** Not TextDecoder, which would replace a lone surrogate. @param {number} count */
  #text(count) {
    let text = "";
    for (let at = this.#take(2 * count); at < this.#position; at += 2) {
      const unit = this.#view.getUint16(at, true);
      if (unit) text += String.fromCharCode(unit);
    }
    return text;
  }

  /** Moves past `size` bytes, and returns where they began. @param {number} size */
  #take(size) {
    const left = this.#view.byteLength - this.#position;
    if (size > left) throw new RangeError(`${size} bytes are needed, and ${left} are left`);
    this.#position += size;
    return this.#position - size;
  }
}
