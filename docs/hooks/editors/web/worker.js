// Starts Pyodide with NumPy and the students' checker, and passes each request to lstmcheck.student.page.

const STDLIB = "/stdlib";
const BYTECODE = "/lstmkit-bytecode"; // also the name of its database in the browser
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Array(18).fill(0));
// Most of a start is compiling, so the bytecode is kept for the next page.
// With the usual recursion limit, the worker's own stack can run out first, which ends Python.
const CUSTOMISE = "import sys; sys.dont_write_bytecode = False; sys.setrecursionlimit(500)";

const fetchFromSite = self.fetch;
let loaded = 0;
let check;

async function download(address) {
  const response = await fetchFromSite(address);
  if (!response.ok) throw new Error(`${response.status} ${new URL(address).pathname}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      postMessage({ loaded: (loaded += chunk.length) });
      output.enqueue(chunk);
    },
  });
  const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

/** The inverse of `packed` in runtime.py. Python knows stale bytecode by its source's date, so the version sets that. */
function unpack(FS, bytes, folder, address) {
  const date = 1000 * parseInt(new URL(address).searchParams.get("v").slice(0, 7), 16);
  let offset = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(offset, (offset += size)));
    FS.utime(path, date, date);
  }
}

/** It is only a short cut, so a browser that keeps nothing is no error. */
const syncBytecode = (FS, fromBrowser) => new Promise((done) => FS.syncfs(fromBrowser, done)).catch(() => {});

async function start(addresses) {
  const [wasm, stdlib, numpy, checker, lock, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    ...["wasm.bin", "stdlib.bin", "numpy.bin", "checker.bin"].map((name) => download(addresses[name])),
    fetchFromSite(addresses["pyodide-lock.json"]).then((response) => response.json()),
    import(addresses["pyodide.js"]),
    import(addresses["pyodide.asm.js"]),
  ]);
  // Pyodide would only warn, and then wait for ever.
  if (!WebAssembly.validate(wasm)) throw new Error("This browser's WebAssembly is too old.");
  // It asks for two files, which are here by now. Nothing else is to be fetched from here on.
  const held = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": EMPTY_ZIP };
  self.fetch = async (address) => {
    const body = held[String(address).split("/").pop()];
    if (!body) throw new TypeError("There is no network here.");
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  const indexURL = new URL(".", import.meta.url).href;
  let packages;
  const pyodide = await loadPyodide({
    indexURL,
    packageBaseUrl: indexURL,
    lockFileContents: lock,
    createPyodideModule,
    env: { PYTHONPATH: STDLIB, PYTHONPYCACHEPREFIX: BYTECODE },
    stdin: () => null,
    async fsInit(FS, { sitePackages }) {
      packages = sitePackages;
      unpack(FS, stdlib, STDLIB, addresses["stdlib.bin"]);
      unpack(FS, numpy, packages, addresses["numpy.bin"]);
      unpack(FS, checker, packages, addresses["checker.bin"]);
      FS.writeFile(`${packages}/sitecustomize.py`, CUSTOMISE);
      FS.mkdir(BYTECODE);
      FS.mount(FS.filesystems.IDBFS, {}, BYTECODE);
      await syncBytecode(FS, true);
    },
  });
  const page = pyodide.pyimport("lstmcheck.student.page");
  check = (request) => page.check(`${packages}/assignments`, request, (news) => postMessage(JSON.parse(news)));
  await syncBytecode(pyodide.FS, false);
}

onmessage = async ({ data }) => {
  try {
    if (data.request) return check(JSON.stringify(data.request));
    await start(data.addresses);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: String(error.message ?? error).trim().split("\n").pop() || "?" });
  }
};
