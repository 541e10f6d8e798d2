import { type Command, Option } from "commander";
import { describeOrigin, type OwnFacet } from "../../corpus/own-facets";
import { facetOf } from "../../corpus/periods";
import { wildcard } from "../../corpus/words/spelling";
import { groupBy } from "../../numeric/indices";
import { InputError } from "../../ports/input-error";
import type { Services } from "../../study/services";
import type { OriginValues } from "../../study/services/facet";
import type { Machine } from "../machine";
import { integer, pair } from "../options";
import { printNotice, printTable } from "../output";

interface Options {
  of?: string;
  namePart?: number;
  group?: string[];
  delete?: boolean;
}

/** `written` is as in "East=ALB,POL". A member may be a pattern, such as 195*, or a range, such as 1983..1995. */
function groupOf(written: string, { origin, values }: OriginValues): OwnFacet["groups"][number] {
  const sign = written.indexOf("=");
  const known = values.map(({ value }) => value);
  const list = written.slice(sign + 1).trim();
  const members = (known.includes(list) ? [list] : list.split(",")).flatMap((item) => {
    const typed = item.trim().toLowerCase();
    const [, from, to] = /^(\d+)\.\.(\d+)$/.exec(typed) ?? [];
    const fitting = known.filter((value) =>
      from ? +value >= +from && +value <= +to : wildcard(typed)(value.toLowerCase()),
    );
    if (fitting.length > 0) return fitting;
    throw new InputError(
      `No document has "${item.trim()}" as its ${describeOrigin(origin)}. Some have: ${known.slice(0, 12).join(", ")}.`,
    );
  });
  return { name: written.slice(0, sign).trim(), members: [...new Set(members)] };
}

async function define({ facets }: Services, name: string, options: Options): Promise<void> {
  const wanted = describeOrigin(options.of ? { facet: options.of } : { part: options.namePart! });
  const origins = await facets.origins(name);
  const found = origins.find(({ origin }) => describeOrigin(origin) === wanted);
  if (!found)
    throw new InputError(
      `"${wanted}" tells no documents apart. These do: ${origins.map(({ origin }) => describeOrigin(origin)).join(", ") || "none"}.`,
    );
  const groups = (options.group ?? []).map((written) => groupOf(written, found));
  await facets.set(name, { name, origin: found.origin, groups });
}

export function addFacetCommand(program: Command, machine: Machine): void {
  program
    .command("facet")
    .description(
      "define groups of documents, to compare and to filter by, and save them in the study",
    )
    .argument("<study>", "a .wordtide file")
    .argument("<name>", "of the new facet, such as bloc")
    .option("--of <facet>", "group the values of this facet")
    .addOption(
      new Option("--name-part <n>", "or this part of the files' names: 1 is ALB in ALB_13_1958.txt")
        .argParser(integer(1))
        .conflicts("of"),
    )
    .option(
      "--group <name=values>",
      "a group, such as East=ALB,POL (repeatable; default: each value)",
      pair("East=ALB,POL"),
    )
    .addOption(new Option("--delete", "delete the facet").conflicts(["of", "namePart", "group"]))
    .action(async (file: string, name: string, options: Options, command: Command) => {
      if (!options.delete && !options.of && !options.namePart)
        command.error("error: give --of or --name-part");
      await machine.reserveOutput(file, true);
      await machine.withStudy({ file }, async (services) => {
        const { study, facets } = services;
        if (!options.delete) await define(services, name, options);
        else if (study.manifest.ownFacets?.some((own) => own.name === name)) await facets.set(name);
        else throw new InputError(`The study has no facet of your own called "${name}".`);
        await machine.saveStudy(services, file, { force: true });
        const { documents } = (await study.text()).corpus;
        const groups = [...groupBy(documents, (one) => facetOf(one, name))];
        if (!options.delete)
          printTable(
            [name, "documents"],
            groups.map(([value, { length }]) => [value || "(none)", length]),
          );
        printNotice(`Saved ${file}.`);
      });
    });
}
