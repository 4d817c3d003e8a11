import { javascript } from '@codemirror/lang-javascript';
import { linter, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Input, Stack, Text, UnstyledButton } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { EditorView } from '@uiw/react-codemirror';
import { useEffect, useState } from 'react';
import type { Diagnostic } from '#shared/catalogue/strategies';
import { useOperation } from '../../kit/api/client';
import { CodeBox } from './code-box';

const CHECK_AFTER_MS = 400;

const TYPESCRIPT = [javascript({ typescript: true }), linter(null), lintGutter()];

function offsetOf({ state: { doc } }: EditorView, { line, column }: Diagnostic): number {
  return Math.min(doc.length, doc.line(Math.min(line, doc.lines)).from + column - 1);
}

interface Props {
  source: string;
  error: string | undefined;
  readOnly: boolean;
  onChange(source: string): void;
}

/** The app's compiler checks the source as it is typed. */
export function CodeEditor({ source, error, readOnly, onChange }: Props) {
  const [view, setView] = useState<EditorView>();
  const [checked] = useDebouncedValue(source, CHECK_AFTER_MS);
  const check = useOperation('compile_strategy', checked ? { source: checked } : null, { refresh: 'never' });
  const diagnostics = checked === source ? check.data?.diagnostics : undefined;

  useEffect(() => {
    if (!view || !diagnostics) return;
    const marks = diagnostics.map((diagnostic) => {
      const from = offsetOf(view, diagnostic);
      return {
        from,
        to: Math.min(view.state.doc.length, from + diagnostic.length),
        severity: 'error' as const,
        message: diagnostic.message,
      };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, diagnostics]);

  function show(diagnostic: Diagnostic): void {
    view?.dispatch({ selection: { anchor: offsetOf(view, diagnostic) }, scrollIntoView: true });
    view?.focus();
  }

  return (
    <Input.Wrapper label="Source" labelElement="div" error={error ?? check.error?.message}>
      <CodeBox
        label="Source"
        text={source}
        height="max(240px, 100vh - 440px)"
        readOnly={readOnly}
        extension={TYPESCRIPT}
        onChange={onChange}
        onCreate={setView}
      />
      <Stack role="status" aria-label="Diagnostics" gap={2} mt={6}>
        {!diagnostics?.length && (
          <Text size="xs" c={diagnostics ? 'var(--cs-up)' : 'dimmed'}>
            {diagnostics ? 'No problems found.' : check.error || !source ? 'Not checked.' : 'Checking…'}
          </Text>
        )}
        {diagnostics?.map((diagnostic) => (
          <UnstyledButton
            key={`${diagnostic.line}:${diagnostic.column}`}
            fz="xs"
            c="var(--cs-down)"
            onClick={() => show(diagnostic)}
          >
            Line {diagnostic.line}, column {diagnostic.column}: {diagnostic.message}
          </UnstyledButton>
        ))}
      </Stack>
    </Input.Wrapper>
  );
}
