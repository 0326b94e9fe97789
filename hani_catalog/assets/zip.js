/** Joins the catalogue's own zips into one, copying their compressed members under longer names. */

// Each header's size, and where its fields are. `name` and `extra` hold lengths.
const LOCAL = { size: 30, version: 4, flags: 6, date: 12, crc: 14, packed: 18, unpacked: 22, name: 26, extra: 28 };
const CENTRAL = { size: 46, version: 6, flags: 8, date: 14, crc: 16, packed: 20, unpacked: 24, name: 28, extra: 30 };
const CENTRAL_COMMENT = 32;
const CENTRAL_OFFSET = 42;
const END = { size: 22, countHere: 8, count: 10, directorySize: 12, directoryOffset: 16 };

const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50 };
const UTF8_NAMES = 0x800;
const VERSION = 20;
const FIRST_DAY_OF_1980 = 0x21;
const MOST_MEMBERS = 0xffff;

const encoded = (text) => new TextEncoder().encode(text);

function* members(buffer) {
  const view = new DataView(buffer);
  const short = (at) => view.getUint16(at, true);
  const long = (at) => view.getUint32(at, true);
  const end = buffer.byteLength - END.size;
  let central = long(end + END.directoryOffset);
  for (let left = short(end + END.count); left > 0; left--) {
    const local = long(central + CENTRAL_OFFSET);
    const data = local + LOCAL.size + short(local + LOCAL.name) + short(local + LOCAL.extra);
    const nameLength = short(central + CENTRAL.name);
    yield {
      local: new DataView(buffer.slice(local, local + LOCAL.size)),
      central: new DataView(buffer.slice(central, central + CENTRAL.size)),
      name: new TextDecoder().decode(new Uint8Array(buffer, central + CENTRAL.size, nameLength)),
      data: new Uint8Array(buffer, data, long(central + CENTRAL.packed)),
    };
    central += CENTRAL.size + nameLength + short(central + CENTRAL.extra) + short(central + CENTRAL_COMMENT);
  }
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc >>> 0;
}

function storedHeader(fields, signature, data) {
  const header = new DataView(new ArrayBuffer(fields.size));
  header.setUint32(0, signature, true);
  header.setUint16(fields.version, VERSION, true);
  header.setUint16(fields.date, FIRST_DAY_OF_1980, true);
  header.setUint32(fields.crc, crc32(data), true);
  header.setUint32(fields.packed, data.length, true);
  header.setUint32(fields.unpacked, data.length, true);
  return header;
}

/** A new member, without compression. */
function stored(name, text) {
  const data = encoded(text);
  const local = storedHeader(LOCAL, SIGNATURES.local, data);
  const central = storedHeader(CENTRAL, SIGNATURES.central, data);
  return { local, central, name, data };
}

function rename(header, fields, path) {
  header.setUint16(fields.flags, UTF8_NAMES, true);
  header.setUint16(fields.name, path.length, true);
  header.setUint16(fields.extra, 0, true);
}

/** `archives` are pairs of a folder to put in front and a zip's bytes. `texts` are more files, by name. */
export function joinZips(archives, texts) {
  const all = Object.entries(texts).map(([name, text]) => stored(name, text));
  for (const [folder, buffer] of archives) {
    for (const member of members(buffer)) all.push({ ...member, name: folder + member.name });
  }
  if (all.length > MOST_MEMBERS) throw new Error("too many files for one zip");

  const body = [];
  const directory = [];
  let offset = 0;
  let directorySize = 0;
  for (const { local, central, name, data } of all) {
    const path = encoded(name);
    rename(local, LOCAL, path);
    rename(central, CENTRAL, path);
    central.setUint32(CENTRAL_OFFSET, offset, true);
    body.push(local, path, data);
    directory.push(central, path);
    offset += LOCAL.size + path.length + data.length;
    directorySize += CENTRAL.size + path.length;
  }

  const end = new DataView(new ArrayBuffer(END.size));
  end.setUint32(0, SIGNATURES.end, true);
  end.setUint16(END.countHere, all.length, true);
  end.setUint16(END.count, all.length, true);
  end.setUint32(END.directorySize, directorySize, true);
  end.setUint32(END.directoryOffset, offset, true);
  return new Blob([...body, ...directory, end], { type: "application/zip" });
}
