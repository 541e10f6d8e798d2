import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Division, type Facet, NO_VALUE, type Overview } from "../../study/api/corpus";
import { Button } from "../kit/Button";
import { CheckList } from "../kit/CheckList";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import { Notice } from "../kit/Notice";

interface Props {
  overview: Overview;
  division: Division;
  onChange: (division: Division) => void;
}

const labelOf = (value: string): string => (value === NO_VALUE ? "(none)" : value);

/** Narrows the corpus by its metadata, such as genre or party. */
export function Filters({ overview, division, onChange }: Props): ReactNode {
  const { facets, filtered } = overview;
  const [draft, setDraft] = useState<{ facet: Facet; kept: string[] }>();
  const filters = new Map(Object.entries(division.filters ?? {}));
  if (facets.length === 0) return null;

  function apply({ facet, kept }: NonNullable<typeof draft>): void {
    if (facet.values.every(({ value }) => kept.includes(value))) filters.delete(facet.name);
    else filters.set(facet.name, kept);
    onChange({ ...division, filters: Object.fromEntries(filters) });
    setDraft(undefined);
  }
  function summary(name: string): string {
    const kept = filters.get(name);
    return !kept ? "all" : kept.length > 2 ? `${kept.length} chosen` : kept.map(labelOf).join(", ");
  }

  const isLost = ({ name, values }: Facet): boolean =>
    values.every(({ value }) => filters.get(name)?.includes(value) === false);

  return (
    <>
      {filtered.documents > 0 && (
        <Notice
          tone={facets.some(isLost) ? "warning" : "info"}
          title={`Your filters leave out ${plural(filtered.documents, "document")}, of ${plural(filtered.tokens, "word")}`}
          action={
            <Button onPress={() => onChange({ ...division, filters: undefined })}>
              Use everything
            </Button>
          }
        >
          {facets
            .filter(isLost)
            .map(({ name }) => `No document now has the ${name} that you chose. `)
            .join("")}
        </Notice>
      )}
      <div className="row">
        <span className="muted">Use only part of the corpus:</span>
        {facets.map((facet) => (
          <Button
            key={facet.name}
            small
            icon={ListFilter}
            onPress={() =>
              setDraft({
                facet,
                kept: filters.get(facet.name) ?? facet.values.map(({ value }) => value),
              })
            }
          >
            {facet.name}: {summary(facet.name)}
          </Button>
        ))}
        {draft && (
          <Dialog
            title={`Filter by ${draft.facet.name}`}
            onClose={() => setDraft(undefined)}
            confirm={{
              label: "Use these",
              isDisabled: draft.kept.length === 0,
              onPress: () => apply(draft),
            }}
          >
            <CheckList
              label={draft.facet.name}
              items={draft.facet.values.map(({ value, documents }) => ({
                value,
                label: labelOf(value),
                detail: plural(documents, "document"),
              }))}
              checked={draft.kept}
              onChange={(kept) => setDraft({ ...draft, kept })}
            />
          </Dialog>
        )}
      </div>
    </>
  );
}
