import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { testFolder } from "../platform/node/test-folder";
import { serveApp } from "./app-server";

test("serves the app, on loopback, and nothing else", async () => {
  const folder = testFolder();
  mkdirSync(join(folder, "app"));
  writeFileSync(join(folder, "app", "index.html"), "app");
  writeFileSync(join(folder, "private.txt"), "private");
  writeFileSync(join(folder, "app-private.txt"), "private");
  writeFileSync(join(folder, "app", "old.js"), "old");
  const server = await serveApp(join(folder, "app"), 0);
  onTestFinished(() => void server.close());
  const { address, port } = server.address();
  async function status(path, options = {}) {
    const sent = request({ host: address, port, path, agent: false, ...options }).end();
    const [response] = await once(sent, "response");
    return response.resume().statusCode;
  }

  expect(address).toBe("127.0.0.1");
  expect(await status("/?study=a")).toBe(200);
  for (const path of [
    "/../private.txt",
    "/%2e%2e/private.txt",
    "/../app-private.txt",
    "/%00",
    "/missing.wordtide",
    "/%",
  ])
    expect(await status(path)).toBe(404);
  expect(await status("/", { method: "POST" })).toBe(405);
  expect(await status("/", { headers: { host: "example.invalid" } })).toBe(403);
  for (const range of ["bytes=5-2", "bytes=2-1", "bytes=-1--2", "words"])
    expect(await status("/", { headers: { range } })).toBe(200);
  rmSync(join(folder, "app", "old.js"));
  expect(await status("/old.js")).toBe(404);
});
