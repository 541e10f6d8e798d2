import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** The compressor reads its module from beside its own script. */
const zstdModule = {
  name: "zstd-module",
  transform(code, id) {
    if (!/zstd-wasm.*index\.node\.js$/.test(id)) return;
    const source = readFileSync(join(dirname(id), "zstd.wasm"));
    this.emitFile({ type: "asset", fileName: "zstd.wasm", source });
    return code.replace("__dirname", 'require("url").fileURLToPath(new URL(".", import.meta.url))');
  },
};

/** Bundles Node programs, by name, beside the worker that their pool starts. Gives their sources. */
export async function bundleForNode(entries, outDir) {
  const { build } = await import("vite");
  const { output } = await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "error",
    plugins: [zstdModule],
    ssr: { noExternal: true, external: ["webgpu", "@playwright/test", "vite"] },
    build: {
      ssr: true,
      ssrEmitAssets: true,
      assetsInlineLimit: 0,
      outDir,
      emptyOutDir: true,
      target: "node20",
      license: { fileName: "licences.md" },
      rolldownOptions: {
        input: { ...entries, compute: "workers/compute.node.ts" },
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
      },
    },
  });
  return output.flatMap((chunk) => chunk.moduleIds ?? []).map((id) => id.split("?")[0]);
}

/** Bundles the library for browsers, with its worker and assets inside it, so that any bundler can take it. */
export async function bundleForBrowsers(outDir) {
  const { build, loadConfigFromFile } = await import("vite");
  const { config: app } = await loadConfigFromFile({ command: "build" }, undefined, root);
  await build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "error",
    resolve: app.resolve,
    worker: { format: "es", rolldownOptions: { output: { codeSplitting: false } } },
    build: {
      lib: { entry: "src/library/browser.ts", formats: ["es"], fileName: "index" },
      outDir,
      emptyOutDir: true,
      target: app.build.target,
      license: { fileName: "licences.md" },
    },
  });
}
