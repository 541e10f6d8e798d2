import { type CloseReading, readingWithout } from "../../analyses/change/close-listing";
import { type ChangeTable, withoutWords } from "../../analyses/change/table";
import { FEWEST_USES } from "../../analyses/epochs/boundaries/profiles";
import { calendarOf } from "../../analyses/epochs/calendar";
import type { EmotionCounts } from "../../analyses/epochs/emotions/count-emotions";
import type { TermTable } from "../../analyses/epochs/term-table";
import type { WordSpread } from "../../analyses/word/word-spread";
import { DEFAULT_CHOICES } from "../../corpus/choices";
import { FEW_LINES } from "../../corpus/corpus";
import { recordsOf } from "../../corpus/corpus-index";
import { selector, withoutCopies } from "../../corpus/periods";
import { parseQuery, resolveQuery } from "../../corpus/text/query";
import { wordId } from "../../corpus/words/reading";
import { isShareable, keyOf, parseKey, type SharedKind } from "../../ports/keys";
import { type Bytes, encodeRecord, getRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import { type Question, selectionOf } from "../epoch-sources";
import { isOwned, type Manifest, NGRAMS, withoutTexts } from "../manifest";
import type { Services } from "../services";
import type { CopyOptions } from "./contents";
import { unlessUnsuited } from "./preparation";
import { SharedCorpus } from "./shared-corpus";
import { sharedSenses } from "./shared-senses";
import { type Copy, corporaOf, embeddingPart } from "./withholding";

/** A stored part, and what is known of the corpus that it comes from. */
interface Stored {
  key: string;
  /** What `keyOf` was given. */
  names: string[];
  corpus: SharedCorpus;
}

type Redaction = (part: Stored) => Promise<Bytes | undefined>;

/**
 * Nothing of left-out documents, no word rarer than the models need, and names only by choice. A study
 * that came as a shared copy has nothing more to withhold, and could not work out its results again.
 */
export async function sharedCopy(
  services: Services,
  { names = false, notes = true, senses = false, pins = false }: CopyOptions,
  task?: Task,
): Promise<Copy> {
  const { study, dating, methods } = services;
  const manifest = withoutTexts({
    ...study.manifest,
    pins: pins ? study.manifest.pins : undefined,
  });
  const isWanted = (key: string): boolean => isShareable(key) && isOwned(key, manifest);
  if (!study.manifest.hasTexts)
    return { manifest, part: async (key) => (isWanted(key) ? study.store.get(key) : undefined) };

  const corpora = new Map<string | undefined, SharedCorpus>();
  for (const id of corporaOf(manifest))
    corpora.set(id, await SharedCorpus.of(study, id, names, task));
  const present = corpora.get(manifest.corpus);
  const dater = present && (await unlessUnsuited(dating.forReaders(present.hasId, task)));
  const made = new Map(dater && [[dater[0], encodeRecord(dater[1])]]);
  for (const corpus of corpora.values())
    for (const [key, record] of recordsOf(corpus.index())) made.set(key, encodeRecord(record));
  for (const { id, training } of manifest.models) {
    const account = training && corpora.get(training.corpus)!.account(await methods.account(id));
    if (account) made.set(keyOf("account", id), encodeRecord(account));
  }
  const shown = senses ? await sharedSenses(services, (id) => corpora.get(id)!, task) : undefined;
  for (const [key, portraits] of shown?.portraits ?? []) made.set(key, encodeRecord(portraits));
  const redactions = await redactionsFor(services, notes);
  return {
    manifest: { ...sharedManifest(manifest, corpora), inventories: shown?.inventories },
    made,
    async part(key) {
      if (!isWanted(key)) return;
      const { kind, names } = parseKey(key)!;
      const model = manifest.models.find(({ id }) => id === names[0]);
      const isOfTexts = model ? model.training : names[0] !== NGRAMS;
      if (!isOfTexts) return study.store.get(key);
      const corpus = corpora.get(model?.training?.corpus ?? names[0])!;
      return redactions[kind as SharedKind]({ key, names, corpus });
    },
  };
}

function sharedManifest(
  manifest: Manifest,
  corpora: Map<string | undefined, SharedCorpus>,
): Manifest {
  const { version, name, hasTexts, collection, corpus, division, models, notes, concepts, epochs } =
    manifest;
  const present = corpora.get(corpus);
  // Every field is named, so that a new one cannot enter unseen.
  return {
    ...{ version, name, hasTexts, corpus, notes, epochs },
    provenance: manifest.provenance,
    marks: manifest.marks,
    pins: manifest.pins,
    collection: {
      files: collection.files,
      choices: present?.vocabulary.choices ?? DEFAULT_CHOICES,
    },
    division: present?.division(division) ?? { ...division, excluded: undefined },
    exclusions: undefined,
    // They list facets' values and parts of file names, and a copy has no texts to group.
    ownFacets: undefined,
    inventories: undefined,
    nextModel: undefined,
    unread: undefined,
    models: models.map(({ training, ...model }) => ({
      ...model,
      training: training && {
        ...training,
        division: corpora.get(training.corpus)!.division(training.division),
      },
    })),
    concepts,
  } satisfies Record<keyof Manifest, unknown>;
}

/** For every kind of part that may be shared: what is left of it. */
async function redactionsFor(
  { study, epochs }: Services,
  notes: boolean,
): Promise<Record<SharedKind, Redaction>> {
  const { store, manifest } = study;
  const whole: Redaction = ({ key }) => store.get(key);
  const madeAnew: Redaction = async () => undefined;
  const edited =
    <T>(edit: (value: T, part: Stored) => unknown): Redaction =>
    async (part) => {
      const value = edit(await getRecord<T>(store, part.key), part);
      return value ? encodeRecord(value) : undefined;
    };

  const text = manifest.corpus ? await study.text() : undefined;
  const selection = text && (await selectionOf(text.corpus, manifest.division));
  const { terms = [], near = [] } = manifest.epochs ?? {};
  const chosen = new Set(text && [...terms, ...near].map((term) => study.query(text, term).label));
  const isShownTerm = (label: string, corpus: SharedCorpus): boolean => {
    if (chosen.has(label)) return true;
    const { any, near } = parseQuery(label);
    // A list may be a concept's.
    if (!notes && (any.length > 1 || (near?.any.length ?? 0) > 1)) return false;
    const { items } = resolveQuery(corpus.vocabulary, { any: [...any, ...(near?.any ?? [])] });
    return items.every(({ lacking }) => lacking.length === 0);
  };
  // The timeline needs its default terms as a model needs its words. Only a tiny corpus has rare ones.
  const isFrequent = (word: string): boolean =>
    text!.corpus.counts[wordId(text!.corpus, word)] >= FEWEST_USES;
  const listed = await unlessUnsuited(epochs.defaultTerms());
  const defaults = new Set(listed?.every(isFrequent) ? listed : []);

  const epochResults: Record<Question[0], Redaction> = {
    terms: edited<string[]>((list) => list.every((term) => defaults.has(term)) && list),
    analysis: whole,
    counts: edited<TermTable>(
      (table, { corpus }) =>
        table.terms.every((label) => defaults.has(label) || isShownTerm(label, corpus)) && table,
    ),
    emotions: edited<EmotionCounts>((counts, { corpus }) => ({
      ...counts,
      words: counts.words.map((word) => (word.split(" ").every(corpus.has) ? word : "")),
      absent: counts.absent?.filter((label) => chosen.has(label)),
    })),
  };
  const hasThinDate =
    text &&
    calendarOf(
      text.corpus,
      withoutCopies(text.corpus.documents, selector(text.corpus.documents, manifest.division)),
    ).words.some((words) => words < FEW_LINES);

  return {
    index: madeAnew,
    documents: madeAnew,
    embedding: async ({ names, corpus }) =>
      embeddingPart(await study.embedding(names[0]), corpus.has),
    vectors: async ({ names, corpus }) =>
      embeddingPart(await study.embedding(names[0]), corpus.has, Number(names[1])),
    wordSpread: edited<WordSpread[]>((spread, { names, corpus }) =>
      corpus.spread(spread, study.model(names[0])),
    ),
    changes: edited<ChangeTable>((table, { corpus }) =>
      withoutWords(table, (word) => !corpus.has(word)),
    ),
    closeReading: edited<CloseReading>((reading, { corpus }) =>
      readingWithout(reading, (word) => !corpus.has(word)),
    ),
    account: madeAnew,
    senses: madeAnew,
    forest: whole,
    // The owner's classifier knows the rarest words and their spellings. The copy learns its own.
    dating: madeAnew,
    async epochs(part) {
      // Those of other filters have counted documents that are now left out.
      const [counted, kind] = part.names[1].split("-");
      if (part.names[0] !== manifest.corpus || counted !== selection || hasThinDate) return;
      return epochResults[kind as Question[0]](part);
    },
    ngramSurvey: whole,
    pin: whole,
  };
}
