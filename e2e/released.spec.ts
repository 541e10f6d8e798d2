import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "./fixtures";

test("a study that version 1 kept in the browser opens whole", async ({ page }) => {
  const entries = unzipSync(readFileSync("src/study/archive/fixtures/version-1.wordtide"));
  const manifest = JSON.parse(new TextDecoder().decode(entries["wordtide.json"]));
  const parts = Object.entries(entries)
    .filter(([key]) => key.includes("/"))
    .map(([key, bytes]) => [key, Buffer.from(bytes).toString("base64")]);
  // A page of the app's origin that runs none of it.
  await page.goto("./manifest.webmanifest");
  await page.evaluate(
    async ({ manifest, parts }) => {
      const opening = indexedDB.open("wordtide", 1);
      opening.onupgradeneeded = () => {
        const db = opening.result;
        const blobs = db.createObjectStore("blobs");
        for (const [key, text] of parts)
          blobs.put(new Blob([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))]), [
            "old",
            key,
          ]);
        db.createObjectStore("manifests").put({ manifest, changed: 0 }, "old");
        db.createObjectStore("owners");
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    { manifest, parts },
  );

  for (let visit = 0; visit < 2; visit++) {
    await page.goto("./?study=old&screen=word&word=peace");
    await expect(page.getByLabel("Your note on “peace”")).toHaveValue("A note");
    await expect(page.getByRole("group", { name: "Trajectory" })).toBeVisible();
    await expect(page.locator(".passage mark").last()).toHaveText(/^peace$/i);
  }
  await page.goto("./?study=old&screen=word&word=united+states");
  await expect(page.locator(".passage mark").last()).toHaveText("United States");
});
