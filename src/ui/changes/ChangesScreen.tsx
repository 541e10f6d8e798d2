import type { ReactNode } from "react";
import type { Model } from "../../study/model";
import { useResult } from "../frame/use-result";
import { Await } from "../kit/Await";
import { Page } from "../kit/Page";
import "./changes.css";
import { CloseList } from "./CloseList";
import { ComparisonPicker } from "./ComparisonPicker";
import { useComparison } from "./use-comparison";

export function ChangesScreen({ model }: { model: Model }): ReactNode {
  const groupings = useResult([model.id], ({ changes }) => changes.groupings(model.id)).value;
  const [comparison, setComparison] = useComparison(model, groupings);
  const list = useResult(
    [model.id, comparison],
    comparison && (({ changes }, task) => changes.list(model.id, comparison, task)),
  );
  return (
    <Page
      title="Changes"
      lead="Which words changed their meaning and when, and which only gained a phrase, a name or a topic."
    >
      {comparison && model.training && (
        <ComparisonPicker
          model={model}
          groupings={groupings ?? []}
          value={comparison}
          onChange={setComparison}
        />
      )}
      <Await result={list} label="Opening the test">
        {(value) => (
          <CloseList
            key={JSON.stringify([model.id, comparison])}
            model={model}
            comparison={comparison!}
            list={value}
          />
        )}
      </Await>
    </Page>
  );
}
