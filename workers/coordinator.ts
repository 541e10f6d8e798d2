import { expose } from "comlink";
import { Coordinator } from "../src/platform/browser/coordinator";
import "../src/study/without-eval";
import computeScript from "./compute?worker&url";

expose(new Coordinator(computeScript));
