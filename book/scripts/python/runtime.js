// Python in a worker, shared by a page's exercises. Nothing is loaded until the first run.

import runner from "./runner.py";
import workerSource from "./worker.mjs";

const FOLDER = new URL("python/", document.currentScript.src);
const FILES = [
  ...["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"],
  ...["python_stdlib.zip", "numpy.zip", "checks.zip"],
];

let files = null; // a promise of each file's content in base 64, kept for restarts
let idleWorker = null;

function load(name) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(`${name}.js`, FOLDER);
    script.onload = () => resolve([name, script.content]);
    script.onerror = () => reject(new Error(`${script.src} did not load`));
    document.head.append(script);
  });
}

async function startWorker() {
  try {
    files ??= Promise.all(FILES.map(load)).then(Object.fromEntries);
    const setup = { files: await files, runner };
    // From a data: address the worker has no origin, so its code cannot reach the site's storage.
    const address = `data:text/javascript,${encodeURIComponent(workerSource)}`;
    const worker = new Worker(address, { type: "module" });
    worker.postMessage({ setup });
    return worker;
  } catch (error) {
    files = null;
    throw error;
  }
}

// Resolves to how the run ended: passed, failed, error, stopped or broken.
export async function runPython({ code, check, show, print, signal }) {
  show(idleWorker ? "running" : "loading");
  const starting = idleWorker ?? startWorker();
  idleWorker = null;
  let over = false;
  let lastRun = false; // whether this code leaves the worker unfit for another run
  const outcome = await new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve("stopped"));
    starting.then(
      (worker) => {
        worker.onerror = () => resolve("broken");
        worker.onmessage = ({ data }) => {
          if (over) return;
          if (data.text) print(data.text);
          if (data.started) show("running");
          if (data.lastRun) lastRun = true;
          if (data.outcome) resolve(data.outcome);
        };
        worker.postMessage({ code, check });
      },
      () => resolve("broken"),
    );
  });
  over = true;
  // Ending the worker is the only way to break an endless loop. The next run starts another.
  if (outcome === "stopped" || outcome === "broken" || lastRun || idleWorker) {
    starting.then((worker) => worker.terminate(), () => {});
  } else {
    idleWorker = starting;
  }
  return outcome;
}
