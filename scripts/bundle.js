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

/** Bundles a Node program as `name`.js, beside the worker that its pool starts. Gives its sources. */
export async function bundleForNode(entry, name, outDir) {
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
        input: { [name]: entry, compute: "workers/compute.node.ts" },
        output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
      },
    },
  });
  return output.flatMap((chunk) => chunk.moduleIds ?? []).map((id) => id.split("?")[0]);
}
