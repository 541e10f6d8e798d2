// Matrix products in 16-bit integers, which WebAssembly multiplies eight at a time.
//
// Each row is scaled to a length of 32,000, so no entry overflows 16 bits and, by Cauchy-Schwarz,
// no partial sum overflows 32. Rows are packed in fours, 8 entries of each in turn, so that the
// innermost loop reads two straight runs of memory. Widths are multiples of 8, and outputs of 4.
import { dot } from "../../../../training/wasm/assembly/simd";

function rounded(at: usize, factor: v128): v128 {
  // Adding 1.5 × 2²³ rounds to an integer and leaves it in the low bits.
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.mul(v128.load(at), factor), magic), magic);
}

export function pack(floats: usize, rows: usize, width: usize, packed: usize, scales: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    let from = floats + row * width * 4;
    const scale = max<f32>(sqrt<f32>(dot(from, from, width * 4)), 1e-20) / 32000;
    store<f32>(scales + row * 4, scale);
    const factor = f32x4.splat(1 / scale);
    let to = packed + (row & ~3) * width * 2 + (row & 3) * 16;
    for (const end = from + width * 4; from < end; from += 32, to += 64)
      v128.store(to, i16x8.narrow_i32x4_s(rounded(from, factor), rounded(from + 16, factor)));
  }
}

function step(total: v128, a: v128, b: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(a, b));
}

function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(i32x4.shuffle(c, d, 0, 4, 1, 5), i32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.convert_i32x4_s(
    i32x4.add(i32x4.shuffle(ab, cd, 0, 1, 4, 5), i32x4.shuffle(ab, cd, 2, 3, 6, 7)),
  );
}

/** result[row][output] = inputs[row] · weights[output] + biases[output] */
export function multiply(
  inputs: usize,
  inputScales: usize,
  rows: usize,
  width: usize,
  weights: usize,
  weightScales: usize,
  biases: usize,
  outputs: usize,
  result: usize,
): void {
  for (let output: usize = 0; output < outputs; output += 4) {
    const first = weights + output * width * 2;
    const end = first + width * 8;
    for (let row: usize = 0; row < rows; row += 2) {
      let x = inputs + (row & ~3) * width * 2 + (row & 3) * 16;
      let w = first;
      let a0 = i32x4.splat(0);
      let a1 = a0;
      let a2 = a0;
      let a3 = a0;
      let b0 = a0;
      let b1 = a0;
      let b2 = a0;
      let b3 = a0;
      do {
        const a = v128.load(x);
        const b = v128.load(x, 16);
        let weight = v128.load(w);
        a0 = step(a0, a, weight);
        b0 = step(b0, b, weight);
        weight = v128.load(w, 16);
        a1 = step(a1, a, weight);
        b1 = step(b1, b, weight);
        weight = v128.load(w, 32);
        a2 = step(a2, a, weight);
        b2 = step(b2, b, weight);
        weight = v128.load(w, 48);
        a3 = step(a3, a, weight);
        b3 = step(b3, b, weight);
        x += 64;
        w += 64;
      } while (w < end);
      const scales = v128.load(weightScales + output * 4);
      const bias = v128.load(biases + output * 4);
      const to = result + (row * outputs + output) * 4;
      const scaleA = f32x4.mul(scales, v128.load32_splat(inputScales + row * 4));
      const scaleB = f32x4.mul(scales, v128.load32_splat(inputScales + row * 4, 4));
      v128.store(to, f32x4.add(f32x4.mul(totals(a0, a1, a2, a3), scaleA), bias));
      v128.store(to + outputs * 4, f32x4.add(f32x4.mul(totals(b0, b1, b2, b3), scaleB), bias));
    }
  }
}
