import { spawn } from "node:child_process";
import { expect, test } from "@playwright/test";
import { tour } from "./tour";

// A WebDriver session of WebKitGTK is a private window, and refuses Blobs in IndexedDB as Safari's do.
test("the main job passes in a private window of WebKit", async ({ baseURL, request }) => {
  test.slow();
  const port = Number(new URL(baseURL).port) + 1000;
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  let address = `http://127.0.0.1:${port}`;
  async function send(command, data = {}) {
    const response = await request.post(`${address}/${command}`, { data, timeout: 90_000 });
    const { value } = await response.json();
    if (!response.ok()) throw new Error(`${command}: ${value.error} ${value.message}`);
    return value;
  }

  try {
    await expect(() => request.get(`${address}/status`)).toPass({ timeout: 30_000 });
    address += `/session/${(await send("session", { capabilities: {} })).sessionId}`;
    await send("url", { url: baseURL });
    await tour({
      async chooseFiles(value, paths) {
        const [input] = Object.values(await send("element", { using: "css selector", value }));
        await send(`element/${input}/value`, { text: paths.join("\n") });
      },
      evaluate: (script, ...args) =>
        send("execute/sync", { script: `return (${script})(...arguments)`, args }),
      reload: () => send("refresh"),
    });
  } finally {
    await request.delete(address).catch(() => undefined);
    process.kill(-driver.pid);
  }
});
