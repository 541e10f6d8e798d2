/** The highest-scoring few of many items, best first. Of equals, the earlier wins. */
export class Shortlist<Item> {
  readonly entries: { item: Item; score: number }[] = [];
  private floor = -Infinity;

  constructor(private readonly limit: number) {}

  admits(score: number): boolean {
    return score > this.floor;
  }

  add(item: Item, score: number): void {
    if (!this.admits(score)) return;
    const { entries, limit } = this;
    entries.splice(entries.findLastIndex((entry) => entry.score >= score) + 1, 0, { item, score });
    if (entries.length > limit) entries.pop();
    if (entries.length === limit) this.floor = entries.at(-1)?.score ?? Infinity;
  }

  get items(): Item[] {
    return this.entries.map(({ item }) => item);
  }
}
