// Senses against people's, and against planted ones:
// node scripts/run.js bench/senses.ts judged STUDY SENSES.csv [ENCODER]  (word,document,start,sense)
// node scripts/run.js bench/senses.ts planted STUDY TRUTH.csv            (word,share,onset)
import { readFileSync } from "node:fs";
import { printLine } from "../src/cli/output";
import { readRecords } from "../src/corpus/read/records";
import { withStudy } from "../src/platform/node/studies";
import { benchCoding } from "./senses/coding";
import { benchPlanted } from "./senses/planted";

const [task, file, truth, encoder] = process.argv.slice(2);
const records = readRecords(truth, readFileSync(truth, "utf8"));
const lines = await withStudy({ file }, (services) =>
  task === "planted" ? benchPlanted(services, records) : benchCoding(services, records, encoder),
);
for (const line of lines) printLine(line);
