// The bundle that `bundle.py` packs, as files in Python's file system.

/** @typedef {Map<string, Uint8Array>} Files */

/** @param {Response} response @returns {Promise<Files>} */
export async function unpack(response) {
  if (!response.ok || !response.body) throw new Error(`${response.status} ${response.url}`);
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  /** @type {Files} */
  const files = new Map();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    files.set(name, bytes.subarray(at, at + size));
    at += size;
  }
  return files;
}

/** @param {import("pyodide").PyodideAPI} python @param {Files} files */
export function install(python, files) {
  const folders = new Set([...files.keys()].map((name) => `/app/${name}`.replace(/\/[^/]*$/, "")));
  for (const folder of folders) python.FS.mkdirTree(folder);
  for (const [name, bytes] of files) python.FS.writeFile(`/app/${name}`, bytes);
  python.runPython("import sys; sys.path.append('/app')");
}
