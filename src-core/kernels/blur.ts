/** Replaces each value of `lines` lines by the mean of those within `radius` of it on its line, and transposes. */
function blurAndTranspose(data: Float32Array, length: number, lines: number, radius: number): Float32Array {
  const result = new Float32Array(data.length);
  const sums = new Float64Array(length + 1);
  const whole = Math.floor(radius);
  const fringe = radius - whole;
  for (let line = 0; line < lines; line++) {
    const start = line * length;
    for (let i = 0; i < length; i++) sums[i + 1] = sums[i] + data[start + i];
    for (let i = 0; i < length; i++) {
      const first = Math.max(0, i - whole);
      const end = Math.min(length, i + whole + 1);
      let sum = sums[end] - sums[first];
      let weight = end - first;
      if (first > 0) {
        sum += fringe * data[start + first - 1];
        weight += fringe;
      }
      if (end < length) {
        sum += fringe * data[start + end];
        weight += fringe;
      }
      result[i * lines + line] = sum / weight;
    }
  }
  return result;
}

/** A box blur whose cost does not depend on its radii, which are in samples and need not be whole. */
export function boxBlur(data: Float32Array, width: number, radiusX: number, radiusZ: number): Float32Array {
  const height = data.length / width;
  return blurAndTranspose(blurAndTranspose(data, width, height, radiusX), height, width, radiusZ);
}
