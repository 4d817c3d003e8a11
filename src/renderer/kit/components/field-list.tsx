import type { ReactNode } from 'react';

/** A line of a `dl` whose class is `fields`. */
export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function FieldList({ fields }: { fields: { label: string; value: ReactNode }[] }) {
  return (
    <dl className="fields">
      {fields.map(({ label, value }, place) => (
        <Fact key={place} label={label}>
          {value}
        </Fact>
      ))}
    </dl>
  );
}
