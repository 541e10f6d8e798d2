import { MatrixMemory } from "./matrix-memory";
import { rowCount, type Rows, zeroRows } from "./rows";

let memory: MatrixMemory | undefined;

/** Every row of `a` times every row of `b`, as `products`, but on SIMD and good to six digits. */
export function quickProducts(a: Rows, b: Rows): Rows {
  const room = (memory ??= new MatrixMemory());
  const [rows, columns] = [rowCount(a), rowCount(b)];
  const stride = 8 * Math.ceil(columns / 8);
  return room.briefly(() => {
    const turned = room.zeros(b.width, stride);
    const entries = room.view(turned);
    for (let row = 0, at = 0; row < columns; row++)
      for (let i = 0; i < b.width; i++) entries[i * stride + row] = b.values[at++];
    const padded = room.view(room.times(room.place(a), turned));
    const result = zeroRows(rows, columns);
    for (let row = 0, at = 0; row < rows; row++)
      for (let i = 0; i < columns; i++) result.values[at++] = padded[row * stride + i];
    return result;
  });
}
