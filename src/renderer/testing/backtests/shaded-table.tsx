interface Props {
  label: string;
  corner?: string;
  columns: string[];
  rows: { name: string; values: (number | null)[] }[];
  /** The value that is neither good nor bad. */
  neutral?: number;
  format(value: number): string;
}

/** Figures on a background that deepens with their distance from neutral. */
export function ShadedTable({ label, corner, columns, rows, neutral = 0, format }: Props) {
  const reach = rows
    .flatMap(({ values }) => values)
    .reduce((most: number, value) => Math.max(most, Math.abs((value ?? neutral) - neutral)), 1e-9);
  const shade = (value: number) =>
    `color-mix(in srgb, var(${value >= neutral ? '--cs-up' : '--cs-down'}) ${Math.round(6 + (Math.abs(value - neutral) / reach) * 34)}%, transparent)`;
  return (
    <section
      style={{ overflowX: 'auto' }}
      aria-label={`${label}, scrollable`}
      tabIndex={columns.length > 13 ? 0 : undefined}
    >
      <table className="shaded" aria-label={label} style={{ minWidth: (columns.length + 1) * 44 }}>
        <thead>
          <tr>
            <td className="corner">{corner}</td>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, values }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {columns.map((column, index) => {
                const value = values[index] ?? null;
                return (
                  <td
                    key={column}
                    style={value === null || value === neutral ? undefined : { background: shade(value) }}
                  >
                    {value === null ? '' : format(value)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
