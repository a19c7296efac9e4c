// Unlike TextEncoder and TextDecoder, these never make two different strings the same: a lone
// surrogate is encoded like any other code, and an invalid byte is read as one.

const { fromCharCode } = String;
const CHUNK = 4096;

export function utf8Length(text: string): number {
  let length = text.length;
  for (let i = 0; i < text.length; i++) {
    if (text.charCodeAt(i) < 0x80) continue;
    const code = text.codePointAt(i) ?? 0;
    length += code < 0x800 ? 1 : 2;
    if (code > 0xffff) i++;
  }
  return length;
}

export function writeUtf8(text: string, bytes: Uint8Array, at: number): void {
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < 0x80) {
      bytes[at++] = unit;
      continue;
    }
    const code = text.codePointAt(i) ?? 0;
    const extra = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    if (extra === 3) i++;
    bytes[at++] = (0xff80 >> extra) | (code >> (6 * extra));
    for (let k = extra - 1; k >= 0; k--) bytes[at++] = 0x80 | ((code >> (6 * k)) & 0x3f);
  }
}

const SMALLEST_CODE = [0, 0x80, 0x800, 0x10000];

export function readUtf8(bytes: Uint8Array, at: number, end: number): string {
  let text = '';
  let units: number[] = [];
  while (at < end) {
    const lead = bytes[at++];
    if (lead < 0x80) {
      units.push(lead);
    } else {
      const extra = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
      let code = lead >= 0xc0 && lead < 0xf8 && at + extra <= end ? lead & (0x3f >> extra) : -1;
      for (let k = 0; k < extra && code >= 0; k++) {
        code = (bytes[at + k] & 0xc0) === 0x80 ? (code << 6) | (bytes[at + k] & 0x3f) : -1;
      }
      if (code < SMALLEST_CODE[extra] || code > 0x10ffff) {
        units.push(0xdc00 | lead);
      } else {
        at += extra;
        if (extra === 3) units.push(0xd7c0 + (code >> 10), 0xdc00 | (code & 0x3ff));
        else units.push(code);
      }
    }
    if (units.length >= CHUNK) {
      text += fromCharCode(...units);
      units = [];
    }
  }
  return text + fromCharCode(...units);
}
