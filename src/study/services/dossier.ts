import { InputError } from "../../ports/input-error";
import { keyOf, newId } from "../../ports/keys";
import { getRecord, putRecord } from "../../ports/store";
import type { Task } from "../../ports/task";
import { argumentsOf, type Repeat } from "../dossier/command";
import { composeDossier, type DossierFacts } from "../dossier/compose";
import { toHtml } from "../dossier/html";
import { logOf } from "../dossier/log";
import { contentSchema, type Pin, type PinContent } from "../dossier/pin";
import type { OpenStudy } from "../open-study";
import type { ChangeService } from "./change";
import type { MethodsService } from "./methods";

export type DossierFormat = "html" | "docx";

export interface NewPin extends Pick<Pin, "title" | "note" | "view" | "scope"> {
  /** The id of the model that it rests on, if any. */
  model?: string;
  repeat?: Repeat;
  content: PinContent;
}

/** What the user pins, and the document that is made of it. */
export class DossierService {
  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
    private readonly methods: MethodsService,
  ) {}

  /** Gives the pin's id. */
  async pin({ content, repeat, model: wanted, ...written }: NewPin): Promise<string> {
    const id = newId();
    const model = wanted === undefined ? undefined : this.study.model(wanted);
    const pin: Pin = {
      ...{ ...written, id, kind: content.kind },
      model: model && { id: model.id, name: model.name },
      command: repeat && argumentsOf(repeat, model),
    };
    await putRecord(this.study.store, keyOf("pin", id), contentSchema.parse(content));
    await this.update((pins) => [...pins, pin]);
    return id;
  }

  edit(id: string, change: Pick<Pin, "title" | "note">): Promise<void> {
    return this.update((pins) => pins.map((pin) => (pin.id === id ? { ...pin, ...change } : pin)));
  }

  /** Moves a pin earlier, or with a positive `step` later. */
  move(id: string, step: number): Promise<void> {
    return this.update((pins) => {
      const at = pins.findIndex((pin) => pin.id === id);
      return at < 0 ? pins : pins.toSpliced(at, 1).toSpliced(Math.max(0, at + step), 0, pins[at]);
    });
  }

  async unpin(id: string): Promise<void> {
    await this.update((pins) => pins.filter((pin) => pin.id !== id));
    await this.study.store.remove(keyOf("pin", id));
  }

  async content(id: string): Promise<PinContent> {
    // It may have come in someone else's file.
    const { data } = contentSchema.safeParse(await getRecord(this.study.store, keyOf("pin", id)));
    if (!data) throw new InputError("A pinned item is damaged. Unpin it, and pin it again.");
    return data;
  }

  async file(format: DossierFormat, task?: Task): Promise<Blob> {
    const document = composeDossier(await this.facts(task));
    if (format === "html") return new Blob([toHtml(document)], { type: "text/html" });
    const { toDocx } = await import("../dossier/docx");
    return new Blob([await toDocx(document)], { type: "application/octet-stream" });
  }

  private async facts(task?: Task): Promise<DossierFacts> {
    const { name, provenance, models, ownFacets = [], pins = [] } = this.study.manifest;
    const pinned = pins.flatMap(({ model }) => model ?? []);
    const used = pinned.length > 0 ? pinned : models.filter(({ ready }) => ready).slice(-1);
    const described = [...new Map(used.map(({ id, name }) => [id, name]))].map(
      async ([id, name]) =>
        models.some((model) => model.id === id)
          ? { name, methods: await this.methods.describe(id, task) }
          : { name },
    );
    return {
      name,
      provenance,
      models: await Promise.all(described),
      pins: await Promise.all(
        pins.map(async (pin) => ({ ...pin, content: await this.content(pin.id) })),
      ),
      ownFacets,
      logs: await Promise.all(
        models.map(async (model) => ({
          model: model.name,
          entries: await logOf(this.study, this.changes, model),
        })),
      ),
    };
  }

  private update(change: (pins: Pin[]) => Pin[]): Promise<void> {
    return this.study.update((manifest) => ({ ...manifest, pins: change(manifest.pins ?? []) }));
  }
}
