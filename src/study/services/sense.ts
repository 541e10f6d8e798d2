import pLimit from "p-limit";
import { type Agreement, agreementOf } from "../../analyses/senses/agreement";
import type { BlindSample } from "../../analyses/senses/blind-sample";
import {
  codeOf,
  durelFile,
  readCodes,
  withCodes,
  type WrittenCode,
} from "../../analyses/senses/code-files";
import {
  type Edit,
  edited,
  type Inventory,
  nameOf,
  type SenseMethod,
  split,
  UNCLEAR,
} from "../../analyses/senses/inventory";
import { type Portrait, portraitOf, readWithin } from "../../analyses/senses/portrait";
import { mostInstructive, nextRandom } from "../../analyses/senses/questions";
import { inTurns, MOST_READ } from "../../analyses/senses/reading";
import { groupsOf, MOST_CLUSTERED } from "../../analyses/senses/suggestions";
import { formatDate } from "../../corpus/read/dates/written-date";
import type { InputFile } from "../../corpus/read/input-file";
import { readText } from "../../corpus/read/sources/decode";
import { addressOfId, idOfAddress, lotOf } from "../../corpus/text/addresses";
import { shuffled } from "../../corpus/text/order";
import type { Quotation } from "../../corpus/text/text";
import { InputError } from "../../ports/input-error";
import { keyOf } from "../../ports/keys";
import { getRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import type { OpenStudy } from "../open-study";
import { contentWords, type SenseState, senseState, storedInventory } from "./sense-state";
import { resolve } from "./source";
import type { ModelSource } from "./tracks";

const CONTEXT = 25;
const BLIND_USES = 100;
const LISTED_DISAGREEMENTS = 20;
const FEWEST_TO_SPLIT = 10;
const LARGEST_FILE = 50e6;

export interface SenseQuestion extends ModelSource {
  query: string;
  /** Reads the uses too, beside the corpus's own vectors. */
  encoder?: string;
  /** How senses are suggested, while the study has none of its own. */
  method?: SenseMethod;
  /** Stands in for the study's own senses. Null sets them aside. */
  inventory?: Inventory | null;
}

export interface SensesView extends Portrait<Quotation> {
  /** Whether the user has yet to touch them. */
  suggested: boolean;
  /** Whether the machine's groups are among the examples. */
  grouped: boolean;
  agreement?: Agreement<Quotation> & { open: number };
}

export interface Asking {
  /** The uses that would teach most, those of the random sample, or each in turn. */
  mode: "teach" | "random" | "both";
  /** Teaches only with uses that have this word near them. */
  near?: string;
}

/** A use to code. It says nothing of the model's guess, which would sway the coder. */
export interface Prompt {
  passage: Quotation;
  random: boolean;
}

/** A use that was read, with the sense that it is given. */
export interface SenseUse {
  document: string;
  start: number;
  date: string;
  sense: string;
  confidence: number;
  coded: "" | "taught" | "random";
}

/** A query's senses through time, and the user's coding of them. */
export class SenseService {
  /** Edits take turns, since each starts from the last. */
  private readonly editing = pLimit(1);

  constructor(private readonly study: OpenStudy) {}

  async view(question: SenseQuestion, task?: Task): Promise<SensesView> {
    const shared = await this.shared(question);
    if (shared) return shared;
    const state = await this.state(question, task);
    const { reading, inventory, suggested } = state;
    const query = await resolve(this.study, question.model, question.query);
    const accept = await contentWords(this.study, question.model, query);
    const portrait = await portraitOf(reading, state, { scope: question.scope, accept }, task);
    const quote = (uses: number[]): Promise<Quotation[]> =>
      reading.text.quote(reading.uses.pick(uses), CONTEXT);
    const senses = await Promise.all(
      portrait.senses.map(async (sense) => ({ ...sense, passages: await quote(sense.passages) })),
    );

    const grouped = inventory.senses.some((sense) => sense.suggested.length > 0);
    const agreement = agreementOf(inventory);
    if (!agreement) return { ...portrait, senses, suggested, grouped };
    const open = agreement.disagreements.filter(
      ({ passage }) => reading.usesOf(passage).length > 0,
    );
    const listed = open.slice(0, LISTED_DISAGREEMENTS);
    const passages = await quote(listed.map(({ passage }) => reading.usesOf(passage)[0]));
    const disagreements = listed.map((one, at) => ({
      ...one,
      passage: { ...passages[at], id: one.passage },
    }));
    return {
      ...portrait,
      senses,
      suggested,
      grouped,
      agreement: { ...agreement, disagreements, open: open.length },
    };
  }

  /** Undefined once nothing is left to ask. */
  async next(question: SenseQuestion, asking: Asking, task?: Task): Promise<Prompt | undefined> {
    const { reading, inventory, classifier } = await this.state(question, task);
    const periods = reading.byPeriod(question.scope);
    const prompt = async (use: number | undefined, random: boolean): Promise<Prompt | undefined> =>
      use === undefined
        ? undefined
        : { passage: (await reading.text.quote(reading.uses.pick([use]), CONTEXT))[0], random };
    const drawn = inventory.codes.filter(({ random }) => random).length;
    const isRandomsTurn = asking.mode === "both" && drawn < inventory.codes.length - drawn;
    if (asking.mode === "random" || isRandomsTurn)
      return prompt(nextRandom(classifier, periods), true);

    const isOpen = (use: number): boolean => !classifier.coded.has(use);
    if (asking.near?.trim()) {
      const { label } = await resolve(this.study, question.model, question.query);
      const near = await reading.text.uses(
        await resolve(this.study, question.model, `${label} NEAR/10 ${asking.near}`),
        question.scope,
        task,
      );
      const addressOf = await reading.text.addresses(near, task);
      const uses = [...shuffled(near).subarray(0, MOST_READ)].flatMap((use) =>
        reading.usesOf(idOfAddress(addressOf(use))),
      );
      return prompt(uses.find(isOpen), false);
    }
    const [stale] = inventory.codes
      .filter((code) => code.stale)
      .flatMap(({ use }) => reading.usesOf(use));
    if (stale !== undefined) return prompt(stale, false);
    const open = inTurns(periods, MOST_READ).filter(isOpen);
    await reading.read(open, task);
    return prompt(mostInstructive(reading, classifier, open), false);
  }

  /** Gives the inventory as it was, for `restore`. Null if it was only suggested. */
  edit(question: SenseQuestion, edit: Edit): Promise<Inventory | null> {
    return this.change(question, ({ inventory }) => edited(inventory, edit));
  }

  split(question: SenseQuestion, sense: number): Promise<Inventory | null> {
    return this.change(question, ({ reading, inventory, classifier }) => {
      const place = inventory.senses.findIndex(({ id }) => id === sense);
      const uses = reading.base
        .filter((use) => classifier.senseOf(use).place === place)
        .slice(0, MOST_CLUSTERED);
      const groups =
        uses.length < FEWEST_TO_SPLIT
          ? []
          : groupsOf(reading, uses, 2).map((group) => group.map((use) => reading.idOf(use)));
      if (groups.length < 2)
        throw new InputError(
          "It has too few different uses to split. Add a sense, and code an example of it.",
        );
      return split(inventory, sense, groups);
    });
  }

  /** Undoes an edit. */
  restore({ model, query }: SenseQuestion, earlier: Inventory | null): Promise<void> {
    return this.editing(async () =>
      this.store(
        await storedInventory(this.study, model, await resolve(this.study, model, query)),
        earlier,
      ),
    );
  }

  /** Takes a file of codes as the user's own, with any new senses, or as a second coder's. */
  async addCodes(
    question: SenseQuestion,
    file: InputFile,
    coder: "first" | "second",
  ): Promise<Inventory | null> {
    return this.change(question, async (state) => {
      const written = await this.codesIn(state, file);
      if (coder === "first")
        return withCodes(
          state.suggested ? { ...state.inventory, senses: [] } : state.inventory,
          written,
        );
      return edited(state.inventory, {
        kind: "second",
        codes: written.map((code) => codeOf(state.inventory, code)),
      });
    });
  }

  /** The senses that a file of codes gives by itself. The study keeps nothing of them. */
  async inventoryOf(question: SenseQuestion, file: InputFile, task?: Task): Promise<Inventory> {
    const inventory = { query: question.query, senses: [], codes: [], second: [] };
    return withCodes(
      inventory,
      await this.codesIn(await this.state({ ...question, inventory }, task), file),
    );
  }

  /** Every use that was read, in the order of the text. */
  async uses(question: SenseQuestion, task?: Task): Promise<SenseUse[]> {
    const state = await this.state(question, task);
    const { reading, inventory, classifier } = state;
    const uses = await this.read(state, question, task);
    const starts = await reading.text.offsets(reading.uses.pick(uses));
    return uses.map((use, at) => {
      const { name, date } = reading.text.corpus.documents.at(reading.uses.document(use));
      const { place, confidence } = classifier.senseOf(use);
      const code = classifier.coded.get(use);
      return {
        ...{ document: name, start: starts[at], date: formatDate(date) },
        sense: place < 0 ? UNCLEAR : nameOf(inventory.senses[place]),
        confidence: Number(confidence.toFixed(3)),
        coded: !code ? "" : code.random ? "random" : "taught",
      };
    });
  }

  /** The same uses, as DURel takes them. */
  async durelFile(question: SenseQuestion, task?: Task): Promise<string> {
    const state = await this.state(question, task);
    const { text, uses } = state.reading;
    const passages = await text.quote(
      uses.pick(await this.read(state, question, task)),
      2 * CONTEXT,
    );
    return durelFile(
      state.inventory.query,
      passages.map((passage) => ({
        ...passage,
        year: text.corpus.documents.dateOf(passage.document).from,
        grouping: text.periodOf[passage.document] + 1,
      })),
    );
  }

  /** The random sample's uses, coded or next in line, so that both coders will have coded them. */
  async blindSample(question: SenseQuestion): Promise<BlindSample> {
    const { reading, inventory, classifier } = await this.state(question);
    const isFair = (use: number): boolean =>
      classifier.coded.get(use)?.random === true || !classifier.coded.has(use);
    const periods = reading.byPeriod(question.scope).map((uses) => uses.filter(isFair));
    const passages = await reading.text.quote(
      reading.uses.pick(inTurns(periods, BLIND_USES)),
      2 * CONTEXT,
    );
    const plain = (text: string): string => text.replace(/\s+/g, " ");
    // In the order of their lots' last digits, which says nothing of their periods.
    const order = ({ id }: Quotation): number => lotOf(addressOfId(id)) % 2 ** 32;
    return {
      senses: inventory.senses.map(nameOf),
      passages: passages
        .sort((a, b) => order(a) - order(b))
        .map(({ id, before, match, after }) => ({
          id,
          before: plain(before),
          word: plain(match),
          after: plain(after),
          sense: "",
        })),
    };
  }

  /** What a shared copy was given of them. */
  private async shared({ model, query }: SenseQuestion): Promise<SensesView | undefined> {
    const { manifest, store } = this.study;
    const key = keyOf("senses", model);
    if (manifest.hasTexts || !(await store.has(key))) return;
    const views = new Map(await getRecord<[string, SensesView][]>(store, key));
    return views.get((await resolve(this.study, model, query)).label);
  }

  private async state(
    { model, query: typed, encoder, method, inventory }: SenseQuestion,
    task?: Task,
  ): Promise<SenseState> {
    const query = await resolve(this.study, model, typed);
    if (query.chosen)
      throw new InputError("A sense has no senses of its own. Split it among its word's.");
    return senseState(this.study, { model, query, encoder, method }, task, inventory);
  }

  private async read(
    { reading, classifier }: SenseState,
    { scope }: SenseQuestion,
    task?: Task,
  ): Promise<number[]> {
    const periods = reading.byPeriod(scope);
    const coded = periods.flat().filter((use) => classifier.coded.has(use));
    return [
      ...new Set([...(await readWithin(reading, classifier, periods, task)).flat(), ...coded]),
    ].sort((a, b) => a - b);
  }

  private async codesIn({ reading }: SenseState, file: InputFile): Promise<WrittenCode[]> {
    if (file.data.size > LARGEST_FILE)
      throw new InputError(`${file.path} is over the 50 MB that a file of codes may be.`);
    return readCodes(reading, file.path, await readText(file));
  }

  private change(
    question: SenseQuestion,
    change: (state: SenseState) => Inventory | Promise<Inventory>,
  ): Promise<Inventory | null> {
    return this.editing(async () => {
      const state = await this.state(question);
      const next = { ...(await change(state)), encoder: question.encoder };
      // A concept's coding goes by its name, so that it outlasts a change of its words.
      await this.store(
        state.inventory,
        state.suggested && question.query.startsWith("@")
          ? { ...next, query: question.query }
          : next,
      );
      return state.suggested ? null : state.inventory;
    });
  }

  private store(earlier: Inventory | undefined, next: Inventory | null): Promise<void> {
    return this.study.update(({ inventories = [], ...manifest }) => ({
      ...manifest,
      inventories: [...inventories.filter((one) => one !== earlier), ...(next ? [next] : [])],
    }));
  }
}
