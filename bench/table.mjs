// The results as a Markdown table, ready for docs/internals/benchmarks.md.

/**
 * @param {string} rival What the baseline is called.
 * @param {import('./measure.mjs').Row[]} rows
 */
export function formatTable(rival, rows) {
  const hasLimits = rows.some(({ onePass }) => onePass !== undefined);
  /** @type {(milliseconds: number, onePass?: number) => string[]} */
  const limit = (milliseconds, onePass) =>
    onePass === undefined ? ['', ''] : [onePass.toFixed(2), (milliseconds / onePass).toFixed(1)];
  const cells = [
    [
      'operation',
      `${rival} (ms)`,
      'irlens (ms)',
      `${rival} / irlens`,
      ...(hasLimits ? ['one pass (ms)', 'irlens / pass'] : []),
    ],
    ...rows.map(({ operation, baseline, irlens, onePass }) => [
      operation,
      baseline.milliseconds.toFixed(2),
      irlens.milliseconds.toFixed(2),
      (baseline.milliseconds / irlens.milliseconds).toPrecision(3),
      ...(hasLimits ? limit(irlens.milliseconds, onePass) : []),
    ]),
  ];
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-'));
  const lines = [cells[0], rule, ...cells.slice(1)].map(([label, ...figures]) => {
    const padded = figures.map((figure, index) => figure.padStart(widths[index + 1]));
    return `| ${[label.padEnd(widths[0]), ...padded].join(' | ')} |`;
  });
  const notes = rows.flatMap(({ operation, note }) => (note ? [`\n${operation}: ${note}`] : []));
  return [...lines, ...notes].join('\n');
}
