import type { Followed, PeriodMean } from "../../study/api/axes";
import { plural } from "../kit/format";
import type { Curve } from "../word/curves/CurvePlot";

const FEW_DOCUMENTS = 10;
export const HOLLOW = `under ${FEW_DOCUMENTS} documents`;

export function curveOf(label: string, course: PeriodMean[]): Curve {
  const points = course.map(({ period, value, low, high, documents }) => ({
    ...{ period, value, low, high },
    few: documents < FEW_DOCUMENTS,
    detail: plural(documents, "document"),
  }));
  return { label, points };
}

export function ordinaryCurve({ ordinary }: Followed): Curve {
  return curveOf("the texts as a whole", ordinary);
}
