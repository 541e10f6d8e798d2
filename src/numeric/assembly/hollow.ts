// In double precision, since a third moment is a small difference between large sums.

function dot(a: usize, b: usize, bytes: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  even = f64x2.add(even, odd);
  let sum = f64x2.extract_lane(even, 0) + f64x2.extract_lane(even, 1);
  for (; at < bytes; at += 8) sum += load<f64>(a + at) * load<f64>(b + at);
  return sum;
}

/**
 * Takes the products of `n` rows of doubles, and makes that matrix hollow. Leaves at `sums` the sum of
 * its squares, that of its cubes, and the trace of its cube. `room` holds n × (n + 1) doubles.
 */
export function hollowSums(rows: usize, n: usize, bytes: usize, room: usize, sums: usize): void {
  const margins = room + 8 * n * n;
  memory.fill(margins, 0, 8 * n);
  let total: f64 = 0;
  for (let i: usize = 0; i < n; i++)
    for (let j: usize = 0; j < i; j++) {
      const value = dot(rows + i * bytes, rows + j * bytes, bytes);
      store<f64>(room + 8 * (i * n + j), value);
      store<f64>(margins + 8 * i, load<f64>(margins + 8 * i) + value);
      store<f64>(margins + 8 * j, load<f64>(margins + 8 * j) + value);
      total += 2 * value;
    }
  const share = 1 / (<f64>n - 2);
  const shift = (total * share) / (<f64>n - 1);
  let squares: f64 = 0;
  let cubes: f64 = 0;
  let triangles: f64 = 0;
  for (let i: usize = 0; i < n; i++)
    for (let j: usize = 0; j < i; j++) {
      const at = room + 8 * (i * n + j);
      const both = load<f64>(margins + 8 * i) + load<f64>(margins + 8 * j);
      const value = load<f64>(at) + shift - both * share;
      store<f64>(at, value);
      squares += value * value;
      cubes += value * value * value;
      triangles += value * dot(room + 8 * i * n, room + 8 * j * n, 8 * j);
    }
  store<f64>(sums, 2 * squares);
  store<f64>(sums, 2 * cubes, 8);
  store<f64>(sums, 6 * triangles, 16);
}
