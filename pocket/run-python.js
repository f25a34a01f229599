// Runs a Python script under Pyodide, for the build: node run-python.js SCRIPT GUEST_FOLDER=HOST_FOLDER...

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, ...mounts] = process.argv.slice(2);
// Bytecode is smaller without the columns that a traceback would underline.
const python = await loadPyodide({ env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONNODEBUGRANGES: "1" } });
for (const mount of mounts) python.mountNodeFS(...mount.split(/=(.*)/, 2));
await python.runPythonAsync(readFileSync(script, "utf8")).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
