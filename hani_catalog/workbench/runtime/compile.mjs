// Replaces each source file below ./sources by its bytecode. Only Pyodide's own Python writes the bytecode that it reads.
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", "sources");
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in list(Path("/sources").rglob("*.py")):
    name = str(source.relative_to("/sources"))
    compile(source, f"{source}c", name, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`);
