// Senses against people's, and against planted ones:
// node scripts/run.js bench/senses.ts judged STUDY SENSES.csv [ENCODER]  (columns word,document,start,sense)
// node scripts/run.js bench/senses.ts planted STUDY
import { readFileSync } from "node:fs";
import { printLine } from "../src/cli/output";
import { readRecords } from "../src/corpus/read/records";
import { withStudy } from "../src/platform/node/studies";
import { benchCoding } from "./senses/coding";
import { benchPlanted } from "./senses/planted";

const [task, file, judged, encoder] = process.argv.slice(2);
await withStudy({ file }, async (services) => {
  const lines =
    task === "planted"
      ? await benchPlanted(services)
      : await benchCoding(services, readRecords(judged, readFileSync(judged, "utf8")), encoder);
  for (const line of lines) printLine(line);
});
