// Starting Pyodide with Hardwon's packages. packaging/pocket_bundles.py writes the files that this reads.

import { FILES } from "./places.js";
import createPyodideModule from "./pyodide/pyodide.asm.mjs";
import { loadPyodide } from "./pyodide/pyodide.mjs";
import { downloadRest } from "./versions.js";

const PACKAGES = "/packages";

const readBundle = async (name) => (await caches.match(new URL(name, FILES))).arrayBuffer();

// A bundle is the length of its index, the index as JSON of [path, size], and then each file. Gives the paths.
function unpack(FS, bundle) {
  let offset = 4 + new DataView(bundle).getUint32(0);
  return JSON.parse(new TextDecoder().decode(bundle.slice(4, offset))).map(([name, size]) => {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(bundle, offset, size), { canOwn: true });
    offset += size;
    return path;
  });
}

// A snapshot holds the addresses of compiled extensions. Linked before Python starts, they get the same ones each time.
async function installPackages({ FS, loadWebAssemblyModule, preloadedWasm }, bundle) {
  for (const path of unpack(FS, await bundle).filter((path) => path.endsWith(".so"))) {
    preloadedWasm[path] = await loadWebAssemblyModule(FS.readFile(path), { loadAsync: true }, path, {});
  }
}

// `snapshot` is the memory to start from, if any.
export async function startPython({ snapshot, makesSnapshot = false }) {
  const first = readBundle("first.bundle");
  let emscripten, failed;
  const loading = loadPyodide({
    env: { PYTHONPATH: PACKAGES, PYDANTIC_DISABLE_PLUGINS: "1" },
    _loadSnapshot: snapshot,
    _makeSnapshot: makesSnapshot,
    fsInit: () => installPackages(emscripten, first).catch(failed),
    async createPyodideModule(settings) {
      await createPyodideModule((emscripten = settings));
      if (snapshot) emscripten.growMemory(snapshot.length);
      return emscripten;
    },
  });
  const python = await Promise.race([loading, new Promise((_, reject) => (failed = reject))]);
  python.runPython("import random; random.seed()"); // or each start from a snapshot would repeat the last
  return python;
}

export async function loadLaterModules(python) {
  await downloadRest();
  unpack(python.FS, await readBundle("later.bundle"));
  python.runPython("from hardwon.pocket.boot import later_modules; later_modules.have_arrived()");
}
