import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "@playwright/test";
import { build, type Rolldown } from "vite";
import { chromiumPath } from "../../e2e/browsers.js";
import type { EncoderFiles } from "../../src/ports/encoder-files";
import type { Trial, trial } from "./trial";

declare const bench: { trial: typeof trial };
declare const clock: () => Promise<number>;

const PARTS = ["config", "tokenizer", "model", "adapter"] as const;

/** The trial on a page's own thread, which reads the files from a server of ours. */
export async function trialInChromium(files: EncoderFiles): Promise<Trial> {
  const lib = { entry: "bench/encoder/trial.ts", name: "bench", formats: ["iife" as const] };
  const built = await build({ configFile: false, logLevel: "error", build: { lib, write: false } });
  const server = createServer(async ({ url }, response) => {
    const [, part, position, length] = url!.split("/");
    const file = files[part as (typeof PARTS)[number]];
    response.end(await file?.read(Number(position), Number(length)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: chromiumPath });
  try {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await session.send("Performance.enable");
    await page.exposeFunction("clock", async () => {
      const { metrics } = await session.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "ThreadTime")!.value;
    });
    await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0].output[0].code });
    return await page.evaluate(
      ([files, parts]) => {
        for (const part of parts)
          if (files[part])
            files[part].read = async (position, length) =>
              (await fetch(`${part}/${position}/${length}`)).bytes();
        return bench.trial(files, clock);
      },
      [JSON.parse(JSON.stringify(files)) as EncoderFiles, PARTS] as const,
    );
  } finally {
    await browser.close();
    server.close();
  }
}
