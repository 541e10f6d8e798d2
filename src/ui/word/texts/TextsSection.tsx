import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { endsOf } from "../../../study/api/words";
import { Await } from "../../kit/Await";
import { Notice } from "../../kit/Notice";
import { Section } from "../../kit/Page";
import { useSubject } from "../subject";
import { useUses } from "../use-uses";
import { useWordView, type WordView } from "../word-view";
import { Collocates } from "./Collocates";
import { Concordance } from "./Concordance";
import { EvidenceTable } from "./Evidence";
import { Passages } from "./Passages";

const TABS: { id: WordView["tab"]; title: string; Panel: () => ReactNode }[] = [
  { id: "passages", title: "First and last", Panel: FirstAndLast },
  { id: "uses", title: "Every use", Panel: Concordance },
  { id: "collocates", title: "Collocates", Panel: Collocates },
  { id: "evidence", title: "What it rests on", Panel: EvidenceTable },
];

export function TextsSection(): ReactNode {
  const { model, hasTexts } = useSubject();
  const [view, setView] = useWordView();
  if (!hasTexts)
    return (
      <Section title="In the texts">
        <Notice>
          Passages, the concordance and collocates need the texts, which{" "}
          {model?.training ? "a shared study leaves out" : "imported vectors come without"}.
        </Notice>
        {model?.training && <EvidenceTable />}
      </Section>
    );
  return (
    <Section title="In the texts">
      <Tabs
        selectedKey={view.tab}
        onSelectionChange={(tab) => void setView({ tab: tab as WordView["tab"] })}
      >
        <TabList aria-label="In the texts">
          {TABS.map(({ id, title }) => (
            <Tab key={id} id={id}>
              {title}
            </Tab>
          ))}
        </TabList>
        {TABS.map(({ id, Panel }) => (
          <TabPanel key={id} id={id} className="stack texts-panel">
            <Panel />
          </TabPanel>
        ))}
      </Tabs>
    </Section>
  );
}

/** Uses drawn at random from the earliest and the latest period that has enough. */
function FirstAndLast(): ReactNode {
  const { term } = useSubject();
  return (
    <Await result={useUses()} label="Counting its uses">
      {([uses]) => {
        const used = uses.flatMap((count, period) => (count ? [{ count, period }] : []));
        if (used.length === 0)
          return <p className="muted">It is used only in documents that are left out.</p>;
        const ends = [...new Set(endsOf(used))].map(({ period }) => period);
        return (
          <div className="columns">
            {ends.map((period) => (
              <div key={period} className="card">
                <Passages label={term.label} query={term.query} period={period} />
              </div>
            ))}
          </div>
        );
      }}
    </Await>
  );
}
