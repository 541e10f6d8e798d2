import { z } from "zod";
import { InputError } from "../../ports/input-error";

/** One for each of the keys 1 to 9. */
export const MOST_SENSES = 9;
/** The ways in which senses are suggested. The first is the default. */
export const SENSE_METHODS = ["clusters", "scan"] as const;
export type SenseMethod = (typeof SENSE_METHODS)[number];
export const UNCLEAR = "unclear";

const senseSchema = z.object({
  id: z.int(),
  /** Absent until the user gives one. */
  name: z.string().optional(),
  /** The ids of the uses that were grouped as it by the machine. */
  suggested: z.array(z.string()),
});
export type Sense = z.infer<typeof senseSchema>;

const codeSchema = z.object({
  /** A passage's id. */
  use: z.string(),
  /** Null for unclear. */
  sense: z.int().nullable(),
  /** Whether the use was drawn at random, and not chosen for what it teaches. */
  random: z.boolean().optional(),
  /** Its sense has since been split or removed, so it waits to be coded again. */
  stale: z.boolean().optional(),
});
export type Code = z.infer<typeof codeSchema>;

const secondCodeSchema = codeSchema.pick({ use: true, sense: true, stale: true }).extend({
  /** The first coder's own code, if the disagreement has been settled. */
  settled: z.int().nullable().optional(),
});
export type SecondCode = z.infer<typeof secondCodeSchema>;

/** A query's senses, with the user's coding. Nothing in it depends on a model or a corpus. */
export const inventorySchema = z.object({
  query: z.string(),
  /** The encoder with which it was last worked on, for the methods paragraph. */
  encoder: z.string().optional(),
  /** What suggested its first groups, if not the default. */
  method: z.enum(SENSE_METHODS).optional(),
  senses: z.array(senseSchema),
  codes: z.array(codeSchema),
  second: z.array(secondCodeSchema),
});
export type Inventory = z.infer<typeof inventorySchema>;

export function nameOf({ id, name }: Pick<Sense, "id" | "name">): string {
  return name ?? `Group ${id}`;
}

export function senseNamed(senses: Sense[], typed: string): Sense | undefined {
  const name = typed.trim().toLowerCase();
  return (
    senses.find((sense) => nameOf(sense).toLowerCase() === name) ??
    senses.find(({ id }) => String(id) === name)
  );
}

/** Reads what follows the `#` in a query for one sense. */
export function partsOfSense(written: string): {
  name: string;
  ways: { encoder?: string; method?: SenseMethod };
} {
  const [name, ...ways] = written.split("@");
  const method = SENSE_METHODS.find((known) => ways.includes(known));
  return { name, ways: { method, encoder: ways.find((way) => way !== method) } };
}

export type Edit =
  | { kind: "code"; codes: Code[] }
  | { kind: "name"; sense: number; name: string }
  | { kind: "add"; name: string }
  | { kind: "merge"; sense: number; into: number }
  | { kind: "remove"; sense: number }
  /** Drops the machine's groups, and keeps what the user has named or coded. */
  | { kind: "own" }
  | { kind: "second"; codes: SecondCode[] }
  | { kind: "settle"; use: string; sense: number | null };

function checkedName({ senses }: Inventory, typed: string, own?: number): string {
  const name = typed.trim().replace(/\s+/g, " ");
  if (!name || name.length > 80 || /[|@]/.test(name) || name.toLowerCase() === UNCLEAR)
    throw new InputError(
      `A sense's name has 1 to 80 letters and no “|” or “@”, and is not “${UNCLEAR}”.`,
    );
  if (
    senses.some((sense) => sense.id !== own && nameOf(sense).toLowerCase() === name.toLowerCase())
  )
    throw new InputError(`There is already a sense called “${name}”.`);
  return name;
}

function withSense(inventory: Inventory, sense: Omit<Sense, "id">): Inventory {
  const { senses, codes, second } = inventory;
  if (senses.length >= MOST_SENSES)
    throw new InputError(`A word can have ${MOST_SENSES} senses here.`);
  const ids = [
    ...senses.map(({ id }) => id),
    ...[...codes, ...second].map((code) => code.sense ?? 0),
  ];
  return {
    ...inventory,
    senses: [...senses, { ...sense, id: ids.reduce((a, b) => Math.max(a, b), 0) + 1 }],
  };
}

/** The earlier codes of other uses, and then the later ones. */
function replacing<One extends { use: string }>(earlier: One[], later: One[]): One[] {
  return [...new Map([...earlier, ...later].map((code) => [code.use, code])).values()];
}

function withStale(inventory: Inventory, sense: number): Inventory {
  const doubted = <One extends SecondCode>(code: One): One =>
    code.sense === sense ? { ...code, stale: true } : code;
  return {
    ...inventory,
    codes: inventory.codes.map(doubted),
    second: inventory.second.map(doubted),
  };
}

export function edited(inventory: Inventory, edit: Edit): Inventory {
  const { senses, codes, second } = inventory;
  const named =
    "codes" in edit
      ? edit.codes.map(({ sense }) => sense)
      : "sense" in edit
        ? [edit.sense, "into" in edit ? edit.into : null]
        : [];
  if (named.some((id) => id !== null && !senses.some((sense) => sense.id === id)))
    throw new InputError("That sense is no longer there.");
  const without = (id: number): Sense[] => senses.filter((sense) => sense.id !== id);

  switch (edit.kind) {
    case "code": {
      // A random use stays one when its code is corrected.
      const random = new Set(codes.filter((code) => code.random).map(({ use }) => use));
      const later = edit.codes.map((code) =>
        random.has(code.use) ? { ...code, random: true } : code,
      );
      return { ...inventory, codes: replacing(codes, later) };
    }
    case "name": {
      const name = checkedName(inventory, edit.name, edit.sense);
      return {
        ...inventory,
        senses: senses.map((sense) => (sense.id === edit.sense ? { ...sense, name } : sense)),
      };
    }
    case "add":
      return withSense(inventory, { name: checkedName(inventory, edit.name), suggested: [] });
    case "merge": {
      const gone = senses.find(({ id }) => id === edit.sense)!;
      const moved = <Id extends number | null | undefined>(id: Id): Id | number =>
        id === gone.id ? edit.into : id;
      return {
        ...inventory,
        senses: without(gone.id).map((sense) =>
          sense.id === edit.into
            ? {
                ...sense,
                name: sense.name ?? gone.name,
                suggested: [...sense.suggested, ...gone.suggested],
              }
            : sense,
        ),
        codes: codes.map((code) => ({ ...code, sense: moved(code.sense) })),
        second: second.map((code) => ({
          ...code,
          sense: moved(code.sense),
          settled: moved(code.settled),
        })),
      };
    }
    case "remove":
      return { ...withStale(inventory, edit.sense), senses: without(edit.sense) };
    case "own": {
      const isOwn = ({ id, name }: Sense): boolean =>
        name !== undefined || [...codes, ...second].some(({ sense }) => sense === id);
      return {
        ...inventory,
        senses: senses.filter(isOwn).map((sense) => ({ ...sense, suggested: [] })),
      };
    }
    case "second":
      return { ...inventory, second: replacing(second, edit.codes) };
    case "settle": {
      const own = codes.find(({ use }) => use === edit.use)?.sense;
      const marked = second.map((code) =>
        code.use === edit.use && code.settled === undefined ? { ...code, settled: own } : code,
      );
      return edited(
        { ...inventory, second: marked },
        { kind: "code", codes: [{ use: edit.use, sense: edit.sense }] },
      );
    }
  }
}

/** Gives a sense the first of two groups of uses, and a new sense the second. */
export function split(inventory: Inventory, id: number, [kept, parted]: string[][]): Inventory {
  const senses = inventory.senses.map((sense) =>
    sense.id === id ? { ...sense, suggested: kept } : sense,
  );
  return withSense({ ...withStale(inventory, id), senses }, { suggested: parted });
}
