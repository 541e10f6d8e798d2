// First, before any schema is made.
import "../src/study/without-eval";

import { expose } from "comlink";
import { Coordinator } from "../src/platform/browser/coordinator";
import computeScript from "./compute?worker&url";

expose(new Coordinator(computeScript));
