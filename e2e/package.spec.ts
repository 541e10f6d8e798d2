import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, test } from "@playwright/test";
import { build, preview } from "vite";
import { root } from "../scripts/bundle.js";
import { FEW_ADDRESSES } from "./main-job";

let folder;
const program = () => join(folder, "node_modules", ".bin", "wordtide");
const run = (...args) => spawnSync(program(), args, { cwd: folder, encoding: "utf8" });

test.beforeAll(() => {
  test.setTimeout(300_000);
  folder = mkdtempSync(join(tmpdir(), "wordtide-package-"));
  const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, stdio: "pipe" });
  npm(root, "pack", "--pack-destination", folder);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  npm(folder, "install", "--offline", "--no-audit", "--engine-strict", `./${tarball}`);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("the installed package trains and shares, and overwrites nothing", () => {
  const train = ["train", ...FEW_ADDRESSES, "--dim", "16", "--out", "a.wordtide"];
  expect(run(...train)).toMatchObject({ status: 0 });
  const study = readFileSync(join(folder, "a.wordtide"));
  expect(run(...train)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(run("share", "a.wordtide", "--out", "a.wordtide", "--force").status).toBe(1);
  expect(readFileSync(join(folder, "a.wordtide")).equals(study)).toBe(true);

  expect(run("share", "a.wordtide", "--out", "b.wordtide")).toMatchObject({ status: 0 });
  const [whole, shared] = ["a", "b"].map(
    (name) => run("neighbours", `${name}.wordtide`, "energy", "--json").stdout,
  );
  expect(JSON.parse(whole)[0].neighbours).toHaveLength(10);
  expect(shared).toBe(whole);
});

test("the installed package serves the app", async ({ request }) => {
  const server = spawn(program(), ["--port", "0", "--no-open"], { cwd: folder });
  try {
    const address = String(await once(server.stdout, "data")).trim();
    const page = await (await request.get(address)).text();
    const [script] = /assets\/[^"]+\.js/.exec(page);
    await expect(await request.get(address + script)).toBeOK();
    await expect(await request.get(`${address}download.html`)).toBeOK();
    for (const built of ["app", "node"]) {
      const assets = readdirSync(join(folder, "node_modules", "wordtide", "dist", built, "assets"));
      expect(assets.filter((name) => name.endsWith(".safetensors"))).toHaveLength(2);
    }
    expect(run("--port", new URL(address).port)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("is in use"),
    });
  } finally {
    server.kill();
  }
});

const [IN_NODE, IN_BROWSERS] = Array.from(
  readFileSync(join(root, "docs", "library.md"), "utf8").matchAll(/```js\n(.*?)```/gs),
  ([, code]) => code,
);

test("the library's examples have the right types, and run in Node", () => {
  mkdirSync(join(folder, "speeches"));
  for (const path of FEW_ADDRESSES) copyFileSync(path, join(folder, "speeches", basename(path)));
  writeFileSync(join(folder, "node.ts"), `${IN_NODE}// @ts-expect-error\nsaved.neighbours(1);`);
  writeFileSync(join(folder, "browser.ts"), IN_BROWSERS);
  // Playwright forces colours, which Node would put around numbers.
  const env = { ...process.env, FORCE_COLOR: "0" };
  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: folder, env, encoding: "utf8" });
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  const flags = ["--noEmit", "--strict", "--module", "nodenext"];
  expect(node(tsc, ...flags, "node.ts", "browser.ts")).toMatchObject({ status: 0, stdout: "" });

  const { status, stdout } = node("--input-type=module", "-e", IN_NODE);
  const [{ period, neighbours }] = JSON.parse(
    run("neighbours", "speeches.wordtide", "energy", "--json").stdout,
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`^${period} ${neighbours[0].word}\n.*\nenergy\n`, "s"));
  // A study that is never closed keeps no program alive.
  const unclosed = IN_BROWSERS.replace("await study.close();", "");
  expect(node("--input-type=module", "-e", unclosed).stdout).toMatch(/^1850s 1\n1990s 2\n/);
});

test("a bundler takes the library, which trains in the browser", async ({ page }) => {
  const site = join(folder, "site");
  mkdirSync(site);
  writeFileSync(join(site, "index.html"), '<script type="module" src="main.js"></script>');
  writeFileSync(join(site, "main.js"), `${IN_BROWSERS}window.wordtide = await import("wordtide");`);
  const config = { root: site, configFile: false, logLevel: "error", preview: { port: 0 } };
  await build(config);
  const server = await preview(config);
  try {
    const logged = [];
    page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => window.wordtide);
    expect(logged.slice(0, 2)).toEqual(["1850s 1", "1990s 2"]);
    const files = FEW_ADDRESSES.map((path) => [readFileSync(path, "utf8"), basename(path)]);
    const rows = await page.evaluate(async (files) => {
      const study = await window.wordtide.createStudy();
      await study.addFiles(files.map(([text, name]) => new File([text], name)));
      await study.train({ dimensions: 16, backend: "wasm" });
      return (await window.wordtide.openStudy(await study.toBlob())).neighbours("energy");
    }, files);
    expect(rows[0].neighbours).toHaveLength(10);
  } finally {
    await server.close();
  }
});
