import { Text } from '@mantine/core';
import type { Diagnostic } from '#shared/catalogue/drafts';
import { forTrader } from '../../kit/format/wording';

export function DiagnosticList({ diagnostics }: { diagnostics: Diagnostic[] }) {
  const lines = new Map(
    diagnostics.map(({ severity, file, line, message }) => [
      `${severity === 'error' ? 'Error' : 'Warning'} in ${file}${line === null ? '' : `, line ${line}`}: ${forTrader(message)}`,
      severity === 'error' ? 'var(--cs-down)' : 'var(--cs-warn)',
    ]),
  );
  return [...lines].map(([text, colour]) => (
    <Text key={text} size="sm" c={colour} className="wraps">
      {text}
    </Text>
  ));
}
