// Builds what is published: the app in dist/app, the command line in dist/node, and the library there and in dist/browser.
import "./install.js";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { buildApp } from "./build-app.js";
import { bundleForBrowsers, bundleForNode, root } from "./bundle.js";
import generate from "./generate.js";

await generate();
await buildApp();
await bundleForNode(
  { wordtide: "src/cli/main.ts", index: "src/library/node.ts" },
  join(root, "dist", "node"),
);
await bundleForBrowsers(join(root, "dist", "browser"));
await copyFile(join(root, "src", "library", "api.ts"), join(root, "dist", "index.d.ts"));
