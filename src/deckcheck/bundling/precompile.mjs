// Runs under Node.js, in a folder with the runtime and the bundle, and writes the file `bytecode.zip`.
import { readFile, writeFile } from "node:fs/promises";
import { loadPyodide } from "./pyodide.mjs";
import { install, unpack } from "./python.mjs";

const python = await loadPyodide();
install(python, await unpack(new Response(await readFile("python.bin"))));
python.runPython("import boot; boot.precompile()");
await writeFile("bytecode.zip", python.FS.readFile("/bytecode.zip"));
