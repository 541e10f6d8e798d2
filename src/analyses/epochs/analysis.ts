import { abruptness } from "./boundaries/abruptness";
import { closeReach, type Evidence, evidenceOf } from "./boundaries/evidence";
import { type Cuts, jointCuts } from "./boundaries/joint";
import { paperCuts, paperReach } from "./boundaries/paper";
import { likeness, profilesOf } from "./boundaries/profiles";
import type { Procedure } from "./choices";
import { inParts, type TermTable } from "./term-table";

export const SEED = 1;

/** All that is dear to compute about a table. Any number of epochs can be drawn from it. */
export interface Analysis extends Cuts, Evidence {
  procedure: Procedure;
  /** Dates by dates, in hundredths. */
  likeness: Int8Array;
}

function likenessMap(table: TermTable): Int8Array {
  const profiles = profilesOf(inParts(table, 1));
  const size = table.dates.length;
  return Int8Array.from({ length: size * size }, (_, cell) =>
    Math.round(100 * likeness(profiles, Math.floor(cell / size), cell % size)),
  );
}

export function analyse(table: TermTable, procedure: Procedure): Analysis {
  const reach = procedure === "paper" ? paperReach(table) : closeReach(table);
  const evidence = evidenceOf(table, reach, SEED);
  const cuts: Cuts =
    procedure === "paper"
      ? {
          options: [paperCuts(table, evidence)],
          supported: 0,
          abruptness: abruptness(table, profilesOf(table)),
        }
      : jointCuts(table, SEED);
  return { procedure, ...cuts, ...evidence, likeness: likenessMap(table) };
}
