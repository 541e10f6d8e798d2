import { openDB } from "idb";
import type { Memo } from "../../study/open-study";

const database = () =>
  openDB("wordtide-machine", 1, { upgrade: (db) => void db.createObjectStore("memo") });

export const memo: Memo = {
  get: async (key) => (await database()).get("memo", key),
  set: async (key, value) => void (await (await database()).put("memo", value, key)),
};
