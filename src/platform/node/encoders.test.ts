import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { download } from "../encoders/download";
import { PINS } from "../encoders/pins";
import { folderShelf, hubSource, openEncoder } from "./encoders";
import { testFolder } from "./test-folder";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const CONTENT = Buffer.alloc(10 << 20, "0123456");
const FILE = { name: "model.safetensors", size: CONTENT.length, sha256: sha256(CONTENT) };

/** A hub that gives each request the next of these answers. */
async function hubThat(...answers) {
  const asked = [];
  const server = createServer((request, response) => {
    const from = Number(/\d+/.exec(request.headers.range ?? "0")[0]);
    asked.push([request.url, from]);
    answers.shift()(response, from);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const folder = testFolder();
  const pin = { repository: "a/b", revision: "c" };
  const hub = `http://127.0.0.1:${server.address().port}`;
  const fetchIt = (task = {}) =>
    download([FILE], folderShelf(folder), hubSource(pin, hub, task.signal), task);
  return { asked, fetchIt, path: join(folder, FILE.name) };
}

const ranged = (response, from) => response.writeHead(from ? 206 : 200).end(CONTENT.subarray(from));
const whole = (response) => response.end(CONTENT);
const stalled = (response) => response.write(CONTENT.subarray(0, 5 << 20));

describe("downloading an encoder", () => {
  it.each([ranged, whole])(
    "goes on after Cancel, and asks nothing once it is whole",
    async (next) => {
      const { asked, fetchIt, path } = await hubThat(stalled, next);
      const stop = new AbortController();
      const onProgress = ({ done }) => done > 0 && stop.abort();
      await expect(fetchIt({ signal: stop.signal, onProgress })).rejects.toThrow(/abort/i);
      const held = statSync(path).size;
      expect(held).toBeGreaterThan(0);
      await fetchIt();
      await fetchIt();
      expect(asked).toEqual([0, held].map((from) => ["/a/b/resolve/c/model.safetensors", from]));
      expect(sha256(readFileSync(path))).toBe(FILE.sha256);
    },
  );

  it("names the file when the hub fails, and keeps what came", async () => {
    const refusal = (response) => response.writeHead(503).end();
    const { fetchIt, path } = await hubThat(refusal, (response) => response.destroy());
    writeFileSync(path, CONTENT.subarray(0, 9));
    await expect(fetchIt()).rejects.toThrow(/model.safetensors .* answered 503/);
    await expect(fetchIt()).rejects.toThrow(/model.safetensors .* connection failed/);
    expect(statSync(path).size).toBe(9);
  });

  it.each([
    ["cut", CONTENT.subarray(0, -1)],
    ["altered", Buffer.from(CONTENT).fill(0, 5, 6)],
    ["longer", Buffer.concat([CONTENT, CONTENT])],
  ])("refuses a %s file, and keeps none of it", async (_, content) => {
    const { fetchIt, path } = await hubThat((response) => response.end(content));
    await expect(fetchIt()).rejects.toThrow("model.safetensors is cut short or altered");
    expect(existsSync(path)).toBe(false);
  });
});

it("the adapters are those that their pins name", () => {
  for (const [name, { adapter }] of PINS)
    expect(sha256(readFileSync(`encoders/${name}.safetensors`))).toBe(adapter.sha256);
});

it("says what is wrong with a name or a folder", async () => {
  await expect(openEncoder("englsh")).rejects.toThrow("Name english, multilingual, or a folder");
  await expect(openEncoder(testFolder())).rejects.toThrow("lacks config.json and");
});
