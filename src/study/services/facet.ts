import type { Documents } from "../../corpus/documents";
import { facetsOf } from "../../corpus/overview";
import {
  checkOwnFacet,
  type Origin,
  type OwnFacet,
  valueAt,
  withOwnFacets,
} from "../../corpus/own-facets";
import { NO_VALUE } from "../../corpus/periods";
import { groupBy, range } from "../../numeric/indices";
import { InputError } from "../../ports/input-error";
import { OpenStudy } from "../open-study";
import type { ChangeService } from "./change";
import { CloseReadingService } from "./close-reading";

const MOST_PARTS = 8;

/** Something to build a facet on, with its values in alphabetical order. */
export interface OriginValues {
  origin: Origin;
  values: { value: string; documents: number }[];
}

/** The facets that the user defines. They need no training, and hold in every model's texts. */
export class FacetService {
  constructor(
    private readonly study: OpenStudy,
    private readonly changes: ChangeService,
    private readonly close: CloseReadingService,
  ) {}

  /** What a new facet can be built on, or the one of this name. */
  async origins(name?: string): Promise<OriginValues[]> {
    const documents = await this.documentsBefore(name);
    const origins: Origin[] = [
      ...facetsOf({ documents }).map(({ name }) => ({ facet: name })),
      ...range(1, MOST_PARTS + 1).map((part) => ({ part })),
    ];
    const collator = new Intl.Collator("en", { numeric: true });
    return origins.flatMap((origin) => {
      const values = [...groupBy(documents, (one) => valueAt(one, origin))]
        .filter(([value]) => value !== NO_VALUE)
        .map(([value, { length }]) => ({ value, documents: length }))
        .sort((a, b) => collator.compare(a.value, b.value));
      return values.length > 1 ? [{ origin, values }] : [];
    });
  }

  /** Takes out the facet called `name`, if any, and puts `facet` in its place, if any. */
  async set(name: string | undefined, facet?: OwnFacet): Promise<void> {
    const { study } = this;
    if (facet) checkOwnFacet(facet, await this.documentsBefore(name));
    const all = study.manifest.ownFacets ?? [];
    const found = all.findIndex((own) => own.name === name);
    const at = found < 0 ? all.length : found;
    const later = all.slice(at + 1);
    const isBuiltOn = ({ origin }: OwnFacet): boolean => "facet" in origin && origin.facet === name;
    const built = later.find(isBuiltOn);
    if (built && !facet)
      throw new InputError(`“${built.name}” is built on “${name}”. Delete that first.`);
    if (later.some((own) => own.name.toLowerCase() === facet?.name.toLowerCase()))
      throw new InputError(`There is already a facet called “${facet!.name}”.`);

    await this.forget(all.slice(at).map((own) => own.name));
    const ownFacets = [
      ...all.slice(0, at),
      ...(facet ? [facet] : []),
      ...later.map((own) => (isBuiltOn(own) ? { ...own, origin: { facet: facet!.name } } : own)),
    ];
    await study.update((manifest) => ({ ...manifest, ownFacets }));
  }

  /** Deletes the results that rest on these facets, which are about to mean something else. */
  private async forget(facets: string[]): Promise<void> {
    for (const { id } of this.study.manifest.models)
      for (const comparison of await this.changes.comparisons(id)) {
        const named = [comparison.unit, comparison.kind === "groups" && comparison.facet];
        if (!facets.some((facet) => named.includes(facet))) continue;
        await this.close.forget(id, comparison);
        await this.changes.forget(id, comparison);
      }
  }

  private async documentsBefore(name?: string): Promise<Documents> {
    const { study } = this;
    study.requireTexts();
    const all = study.manifest.ownFacets ?? [];
    const at = all.findIndex((own) => own.name === name);
    return withOwnFacets(await study.corpus(), at < 0 ? all : all.slice(0, at)).documents;
  }
}
