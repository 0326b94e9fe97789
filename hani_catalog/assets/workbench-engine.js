// Downloads Python for the browser, and runs it in a worker that can be stopped.

/** Downloads every part, and reports the bytes received and expected as it goes. */
export async function download(parts, report) {
  const total = Object.values(parts).reduce((sum, part) => sum + part.size, 0);
  let received = 0;
  const counting = (chunk, stream) => {
    received += chunk.length;
    report(received, total);
    stream.enqueue(chunk);
  };
  const fetchPart = async ([name, { address }]) => {
    const body = (await fetched(address)).body.pipeThrough(new TransformStream({ transform: counting }));
    return [name, new Blob([await new Response(body).arrayBuffer()])];
  };
  const script = fetched(new URL("workbench-worker.js", import.meta.url)).then((response) => response.text());
  const [source, ...blobs] = await Promise.all([script, ...Object.entries(parts).map(fetchPart)]);
  const worker = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return { worker, parts: Object.fromEntries(blobs) };
}

export async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The site answered ${response.status}.`);
  return response;
}

/** One Python, which answers one message at a time. */
export class Engine {
  #worker;
  #waiting;

  constructor(address) {
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      if ("failure" in data) this.#waiting.reject(new Error(data.failure));
      else this.#waiting.resolve(data.answer);
    };
    this.#worker.onerror = (event) => this.#waiting?.reject(new Error(event.message));
  }

  ask(message) {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    });
  }

  stop() {
    this.#worker.terminate();
    this.#waiting?.reject(new DOMException("Stopped", "AbortError"));
  }
}
