import { periodSchema } from "../../corpus/periods";
import { saveEmbedding } from "../../model/embedding";
import { type ImportOptions, importVectors } from "../../model/files/import-vectors";
import type { VectorInput } from "../../model/files/vector-files";
import { vectorFileName, type VectorFormat, writeWord2vec } from "../../model/files/write-word2vec";
import { newId } from "../../ports/keys";
import { reporterOf, type Task } from "../../ports/task";
import { freeModelName } from "../model-names";
import type { OpenStudy } from "../open-study";

export class VectorService {
  constructor(private readonly study: OpenStudy) {}

  /** Adds a model made of other people's vectors. After a refusal the study is as it was. */
  async import(
    files: VectorInput[],
    { name = "Imported vectors", ...options }: ImportOptions & { name?: string },
    task?: Task,
  ): Promise<{ model: string; notices: string[] }> {
    const { study } = this;
    const { embedding, notices } = await importVectors(files, options, reporterOf(task));
    const periods = embedding.periods.map((period) => periodSchema.parse(period));
    const id = newId();
    try {
      await saveEmbedding(study.store, id, embedding);
      await study.update((manifest) => ({
        ...manifest,
        models: [
          ...manifest.models,
          { id, name: freeModelName(manifest.models, name), periods, ready: true },
        ],
      }));
    } catch (error) {
      await study.discard("model", id);
      throw error;
    }
    return { model: id, notices };
  }

  /** One period, by its index, as a word2vec file. */
  async exportPeriod(model: string, period: number, format: VectorFormat): Promise<Blob> {
    const embedding = await this.study.embedding(model);
    return writeWord2vec(embedding, embedding.periods[period], format);
  }

  /** A zip with a word2vec file for each period. */
  async exportZip(model: string, format: VectorFormat, task?: Task): Promise<Blob> {
    const { BlobReader, BlobWriter, ZipWriter } = await import("@zip.js/zip.js");
    const zip = new ZipWriter(new BlobWriter("application/zip"), {
      level: 0,
      useWebWorkers: false,
    });
    const { periods } = this.study.model(model);
    for (const [index, period] of periods.entries()) {
      reporterOf(task)({ task: `Writing ${period.label}`, done: index / periods.length });
      const file = await this.exportPeriod(model, index, format);
      await zip.add(vectorFileName(period, format), new BlobReader(file));
    }
    return zip.close();
  }
}
