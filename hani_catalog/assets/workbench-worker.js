// Runs this package's Python, away from the page. The page hands over the runtime, so a restart needs no network.

const SITE_PACKAGES = "/packages";
const UNPACKED = ["libraries.zip", "locales.zip", "code.zip", "templates.zip"];

let pyodide;
let session;

function inflated(blob, type = "application/octet-stream") {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function imported(blob) {
  return import(URL.createObjectURL(await inflated(blob, "text/javascript").blob()));
}

async function start({ parts, site, address, hasOverrides }) {
  // Pyodide fetches its other files by name. Nothing in this worker fetches anything else.
  self.fetch = async (url) => {
    const name = String(url).split("/").pop();
    return inflated(parts[name], name.endsWith(".wasm") ? "application/wasm" : undefined);
  };
  const archives = Promise.all(UNPACKED.map((name) => inflated(parts[name]).arrayBuffer()));
  const [loader, core] = await Promise.all([imported(parts["pyodide.mjs"]), imported(parts["pyodide.asm.mjs"])]);
  pyodide = await loader.loadPyodide({
    indexURL: address,
    createPyodideModule: core.default,
    env: { PYTHONPATH: SITE_PACKAGES },
  });
  for (const archive of await archives) pyodide.unpackArchive(archive, "zip", { extractDir: SITE_PACKAGES });
  pyodide.pyimport("importlib").invalidate_caches();
  const { Session } = pyodide.pyimport("hani_catalog.workbench.session");
  session = Session(JSON.stringify(site), address, hasOverrides ? `${SITE_PACKAGES}/overrides` : "");
}

function handle({ action, fields, files }) {
  const reader = new FileReaderSync();
  const uploads = files.map(([path, blob]) => [path, blob.size, () => new Uint8Array(reader.readAsArrayBuffer(blob))]);
  const given = [pyodide.toPy(fields), pyodide.toPy(uploads)];
  const answer = session.handle(action, ...given);
  try {
    return answer.toJs({ dict_converter: Object.fromEntries });
  } finally {
    for (const proxy of [answer, ...given]) proxy.destroy();
  }
}

self.onmessage = async ({ data }) => {
  try {
    self.postMessage({ answer: data.parts ? await start(data) : handle(data) });
  } catch (error) {
    self.postMessage({ failure: String(error.message ?? error) });
  }
};
