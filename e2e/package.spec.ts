import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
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
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", "--offline", "--no-audit", `./${tarball}`);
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
