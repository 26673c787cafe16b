// Vectors are arrays of numbers. A matrix is the array of its columns.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const dot = (u, v) => sum(u.map((value, i) => value * v[i]));
export const norm = (v) => Math.sqrt(dot(v, v));
export const times = (factor, v) => v.map((value) => factor * value);
export const plus = (u, v) => u.map((value, i) => value + v[i]);
export const minus = (u, v) => u.map((value, i) => value - v[i]);

/** Divides by N, as the book does. */
export function covariance(u, v) {
  const centred = (values) => values.map((value) => value - mean(values));
  return dot(centred(u), centred(v)) / u.length;
}

export function variance(values) {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}

export const withOffset = (x) => [x.map(() => 1), x];
export const predict = (X, beta) => X.map((column, j) => times(beta[j], column)).reduce(plus);
export const residuals = (X, y, beta) => minus(y, predict(X, beta));
export const squaredError = (X, y, beta) => sum(residuals(X, y, beta).map((e) => e * e));
export const transposeTimes = (X, v) => X.map((column) => dot(column, v));
export const gradient = (X, y, beta) => times(-2, transposeTimes(X, residuals(X, y, beta)));
export const gram = (X) => X.map((column) => transposeTimes(X, column));

/** Modified Gram-Schmidt. R[j] is column j of the triangular factor, down to the diagonal. */
export function qr(X) {
  const Q = [];
  const R = X.map((column) => {
    let rest = column;
    const along = Q.map((q) => {
      const length = dot(q, rest);
      rest = minus(rest, times(length, q));
      return length;
    });
    Q.push(times(1 / norm(rest), rest));
    return [...along, norm(rest)];
  });
  return { Q, R };
}

/** Least squares by QR. Taking y along as a last column keeps Gram-Schmidt accurate. */
export function fit(X, y) {
  const { R } = qr([...X, y]);
  const beta = R.at(-1).slice(0, -1);
  for (let j = X.length - 1; j >= 0; j--) {
    beta[j] /= R[j][j];
    for (let i = 0; i < j; i++) beta[i] -= R[j][i] * beta[j];
  }
  return beta;
}

/** For two columns: both eigenvalues of XᵀX, and the direction of the larger one's eigenvector. */
export function eigen(X) {
  const [[a, b], [, c]] = gram(X);
  const radius = Math.hypot((a - c) / 2, b);
  return {
    largest: (a + c) / 2 + radius,
    smallest: Math.max(0, (a + c) / 2 - radius),
    direction: Math.atan2(2 * b, a - c) / 2,
  };
}
