// Runs in the worker: starts Pyodide from the files that it is sent, then runs what it is asked to.

let python;

function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function start({ files, runner }) {
  const address = (name) => `data:text/javascript;base64,${files[name]}`;
  // Pyodide fetches its parts by name. They are all here already. (Given a data: address for
  // the WebAssembly, Firefox takes minutes to start it.)
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1);
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(decode(files[name]), { headers });
  };
  const { loadPyodide } = await import(address("pyodide.mjs"));
  const pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: (await import(address("pyodide.asm.mjs"))).default,
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "checks.zip"]) {
    pyodide.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip", { extractDir });
  }
  pyodide.runPython(`import autograder.checks\n${runner}`);
  return ["run_and_check", "may_alter_a_module"].map((name) => pyodide.globals.get(name));
}

self.onmessage = async ({ data }) => {
  if (data.setup) {
    python = start(data.setup);
    return;
  }
  try {
    const [runAndCheck, mayAlterAModule] = await python;
    postMessage({ started: true, lastRun: mayAlterAModule(data.code) });
    postMessage({ outcome: runAndCheck(data.code, data.check, (text) => postMessage({ text })) });
  } catch (error) {
    postMessage({ text: String(error), outcome: "broken" });
  }
};
