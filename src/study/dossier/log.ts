import { describePoles } from "../../analyses/axes/wording";
import { hasChanged } from "../../analyses/change/score";
import { describeScope, isWhole } from "../../corpus/text/scope";
import { type Finding, findingsOf } from "../findings";
import { describeComparison } from "../methods/analyses";
import { count, figure, list, quoted } from "../methods/prose";
import type { Model } from "../model";
import type { OpenStudy } from "../open-study";
import type { AxisReport, EmotionReport } from "../services/axis";
import type { ChangeService } from "../services/change";
import type { GroupReport } from "../services/group";
import { argumentsOf } from "./command";

/** A test that was run, and what came of it. */
export interface Logged {
  text: string;
  command?: string[];
}

/** The headlines, and then their cautions. */
function said(verdicts: { headline: string; cautions: string[] }[]): string {
  const headlines = verdicts.map(({ headline }) => headline).join("; ");
  return [`${headlines}.`, ...new Set(verdicts.flatMap(({ cautions }) => cautions))].join(" ");
}

function describeGroups({ question, result }: Finding<GroupReport[]>): string {
  const verdicts = said(result.map(({ verdict }) => verdict));
  return `${quoted(`${question.query}`)} by ${question.options!.by}, counting each ${result[0].unit}: ${verdicts}`;
}

function describeAxis({ question, result }: Finding<AxisReport | EmotionReport>): string {
  if ("courses" in result)
    return `On the axis ${describePoles(result)}: ${said(result.courses.map(({ verdict }) => verdict))}`;
  const moving = result.emotions.filter(({ drift }) => drift === "up" || drift === "down");
  const names = moving.length > 0 ? list(moving.map(({ label }) => label)) : "none";
  return `Emotions around ${quoted(`${question.query}`)}: a trend of its own in ${names}.`;
}

/** All that a model's study holds, so that a reader sees how many tests the pinned ones were chosen from. */
export async function logOf(
  study: OpenStudy,
  changes: ChangeService,
  model: Model,
): Promise<Logged[]> {
  const logged: Logged[] = [];
  for (const comparison of await changes.comparisons(model.id)) {
    const { rows } = await changes.list(model.id, comparison);
    const flagged = rows.filter(hasChanged).length;
    logged.push({
      text: `The whole vocabulary, ${describeComparison(comparison, model.periods)}: ${count(rows.length, "word")} tested, of which ${figure(flagged)} differ by more than chance.`,
      command: argumentsOf({ command: "changes", comparison }, model),
    });
  }
  async function add<Result>(
    command: string,
    describe: (finding: Finding<Result>) => string,
  ): Promise<void> {
    const entries = (await findingsOf<Result>(study, model.id, command)).map((finding): Logged => {
      const { question, isCurrent } = finding;
      const sentences = [
        describe(finding),
        !isWhole(question.scope) && `Only these texts count: ${describeScope(question.scope!)}.`,
        !isCurrent && "The definitions that it rests on have since been changed.",
      ];
      const text = sentences.filter(Boolean).join(" ");
      return { text, command: isCurrent ? argumentsOf(question, model) : undefined };
    });
    logged.push(...entries.sort((a, b) => a.text.localeCompare(b.text, "en")));
  }
  await add("groups", describeGroups);
  await add("axis", describeAxis);
  return logged;
}
