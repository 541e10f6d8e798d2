import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { parseYear, yearLabel } from "../../study/api/corpus";
import { describeScope, isWhole, type Scope } from "../../study/api/words";
import type { Model } from "../../study/model";
import { useManifest } from "../frame/study-context";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Button } from "../kit/Button";
import { CheckList } from "../kit/CheckList";
import { Dialog } from "../kit/Dialog";
import { plural } from "../kit/format";
import { TextField } from "../kit/TextField";
import { useWordView } from "./word-view";

export function useHasTexts(model?: Model): boolean {
  return useManifest().hasTexts && (!model || model.training !== undefined);
}

/** Undefined for all the texts. A study without them has no parts to choose among. */
export function useScope(model?: Model): Scope | undefined {
  const [{ scope }] = useWordView();
  return useHasTexts(model) && scope && !isWhole(scope) ? scope : undefined;
}

/** Limits every view of a word to some years, or to some values of the documents' facets. */
export function ScopeBar({ model }: { model?: Model }): ReactNode {
  const scope = useScope(model);
  const [, setView] = useWordView();
  const [choosing, setChoosing] = useState(false);
  const limit = (next?: Scope): void => {
    setChoosing(false);
    void setView({ scope: isWhole(next) ? null : next, page: null });
  };
  if (!useHasTexts(model)) return null;
  return (
    <div className="row scope-bar" data-limited={scope && ""}>
      <Button small icon={ListFilter} onPress={() => setChoosing(true)}>
        {scope ? `Only ${describeScope(scope)}` : "Limit to part of the texts"}
      </Button>
      {scope && (
        <Button small variant="quiet" onPress={() => limit()}>
          Use all the texts
        </Button>
      )}
      {choosing && (
        <ScopeDialog {...{ model, scope }} onChoose={limit} onClose={() => setChoosing(false)} />
      )}
    </div>
  );
}

interface DialogProps {
  model?: Model;
  scope?: Scope;
  onChoose: (scope: Scope) => void;
  onClose: () => void;
}

function ScopeDialog({ model, scope = {}, onChoose, onClose }: DialogProps): ReactNode {
  const [years, setYears] = useState(
    [scope.from, scope.to].map((year) => (year === undefined ? "" : yearLabel(year))),
  );
  const [kept, setKept] = useState(new Map(Object.entries(scope.facets ?? {})));
  const facets = useResult([model?.id], ({ texts }) => texts.facets(model?.id));
  const [from, to] = years.map((typed) => parseYear(typed));
  const problem = years.some((typed) => typed.trim() && parseYear(typed) === undefined)
    ? "Give each as a year, such as 1914 or 44 BC."
    : from! > to!
      ? "The first year is after the last."
      : [...kept.values()].some(({ length }) => length === 0) &&
        "Tick at least one value in each list.";

  function keep(name: string, values: string[], all: number): void {
    const next = new Map(kept).set(name, values);
    if (values.length === all) next.delete(name);
    setKept(next);
  }

  return (
    <Dialog
      title="Limit to part of the texts"
      onClose={onClose}
      confirm={{
        label: "Use these",
        isDisabled: Boolean(problem),
        onPress: () =>
          onChoose({ from, to, facets: kept.size > 0 ? Object.fromEntries(kept) : undefined }),
      }}
    >
      <div className="toolbar">
        {["From year", "To year"].map((label, end) => (
          <TextField
            key={label}
            label={label}
            value={years[end]}
            onChange={(typed) => setYears(years.with(end, typed))}
          />
        ))}
      </div>
      <Await result={facets}>
        {(all) =>
          all.length === 0 ? (
            <p className="muted small">
              These documents have no facets, such as party or genre, to choose by.
            </p>
          ) : (
            all.map(({ name, values }) => (
              <details
                key={name}
                className="scope-facet"
                open={all.length === 1 || Object.hasOwn(scope.facets ?? {}, name)}
              >
                <summary>
                  {name}:{" "}
                  <span className="muted small">
                    {kept.has(name) ? `${kept.get(name)!.length} of ${values.length}` : "all"}
                  </span>
                </summary>
                <CheckList
                  label={name}
                  items={values.map(({ value, documents }) => ({
                    value,
                    label: value || "(none)",
                    detail: plural(documents, "document"),
                  }))}
                  checked={kept.get(name) ?? values.map(({ value }) => value)}
                  onChange={(checked) => keep(name, checked, values.length)}
                />
              </details>
            ))
          )
        }
      </Await>
      <p role="status" className="muted small">
        {problem}
      </p>
    </Dialog>
  );
}
