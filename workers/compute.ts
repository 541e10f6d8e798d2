import { expose } from "comlink";
import { indexedStore } from "../src/platform/browser/indexed-store";
import { createJobs } from "../src/study/jobs";
import "../src/study/without-eval";

expose(createJobs(indexedStore(JSON.parse(self.name))));
