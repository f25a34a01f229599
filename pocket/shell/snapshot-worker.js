// Takes the snapshot that snapshots.js keeps.

import { startPython } from "./python.js";
import { keepSnapshot } from "./snapshots.js";

async function takeSnapshot() {
  const python = await startPython({ makesSnapshot: true });
  await python.runPythonAsync(`
    import gc
    from hardwon.pocket.boot import site
    from hardwon.pocket.rehearsal import rehearse
    await rehearse(site)
  `);
  python.runPython("gc.collect(); gc.freeze()");
  await keepSnapshot(python.makeMemorySnapshot());
}

takeSnapshot()
  .catch(console.error)
  .then(() => postMessage("done"));
