/** Joins the catalogue's own zips into one, copying their compressed members under longer names. */

const LOCAL_HEADER = 30;
const CENTRAL_HEADER = 46;
const END_RECORD = 22;
const UTF8_NAMES = 0x800;

function* members(buffer) {
  const view = new DataView(buffer);
  const [short, long] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  const end = buffer.byteLength - END_RECORD;
  for (let at = long(end + 16), left = short(end + 10); left > 0; left--) {
    const local = long(at + 42);
    const data = local + LOCAL_HEADER + short(local + 26) + short(local + 28);
    yield {
      local: new DataView(buffer.slice(local, local + LOCAL_HEADER)),
      central: new DataView(buffer.slice(at, at + CENTRAL_HEADER)),
      name: new TextDecoder().decode(new Uint8Array(buffer, at + CENTRAL_HEADER, short(at + 28))),
      data: new Uint8Array(buffer, data, long(at + 20)),
    };
    at += CENTRAL_HEADER + short(at + 28) + short(at + 30) + short(at + 32);
  }
}

/** `archives` are pairs of a folder to put in front and a zip's bytes. */
export function joinZips(archives) {
  const [body, directory] = [[], []];
  let [offset, directorySize, count] = [0, 0, 0];
  for (const [folder, buffer] of archives) {
    for (const { local, central, name, data } of members(buffer)) {
      const path = new TextEncoder().encode(folder + name);
      local.setUint16(6, UTF8_NAMES, true);
      local.setUint32(26, path.length, true); // The name's length, and no extra field.
      central.setUint16(8, UTF8_NAMES, true);
      central.setUint32(28, path.length, true);
      central.setUint32(42, offset, true);
      body.push(local, path, data);
      directory.push(central, path);
      offset += LOCAL_HEADER + path.length + data.length;
      directorySize += CENTRAL_HEADER + path.length;
      count++;
    }
  }
  if (count > 0xffff) throw new Error("too many files for one zip");
  const end = new DataView(new ArrayBuffer(END_RECORD));
  end.setUint32(0, 0x06054b50, true);
  end.setUint16(8, count, true);
  end.setUint16(10, count, true);
  end.setUint32(12, directorySize, true);
  end.setUint32(16, offset, true);
  return new Blob([...body, ...directory, end], { type: "application/zip" });
}
