// First, before any schema is made.
import "../src/study/without-eval";

import { expose } from "comlink";
import { indexedStore } from "../src/platform/browser/indexed-store";
import { createJobs } from "../src/study/jobs";

expose(createJobs(indexedStore(JSON.parse(self.name))));
