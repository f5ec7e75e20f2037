// The bundle that `bundle.py` packs, as files in Python's file system.

/** @param {Response} response */
export function unpack(response) {
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.url}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {import("pyodide").PyodideAPI} python @param {ArrayBuffer} zip */
export function install(python, zip) {
  python.unpackArchive(zip, "zip", { extractDir: "/app" });
  python.runPython("import sys; sys.path.append('/app')");
}
