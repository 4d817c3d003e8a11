import { useComputedColorScheme } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { EditorView, type Extension, ExternalChange, Transaction, useCodeMirror } from '@uiw/react-codemirror';
import { useLayoutEffect, useMemo } from 'react';

const SETUP = { foldGutter: false, highlightActiveLine: false };
const LOOK = EditorView.theme({
  '&': { fontSize: '12.5px', border: '1px solid var(--cs-line)', borderRadius: '8px', overflow: 'hidden' },
  '&.cm-editor, &.cm-editor .cm-gutters': { backgroundColor: 'var(--cs-panel)' },
});

interface Props {
  label: string;
  text: string;
  height: string;
  readOnly: boolean;
  /** The same object at every render. */
  extension?: Extension;
  onChange(text: string): void;
  onCreate?(view: EditorView): void;
}

/** A field for code. Tab leaves it, as it does any field. */
export function CodeBox({ label, text, height, readOnly, extension, onChange, onCreate }: Props) {
  const extensions = useMemo(
    () => [
      LOOK,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      extension ?? [],
    ],
    [label, extension],
  );
  const { view, setContainer } = useCodeMirror({
    ...{ extensions, height, readOnly, basicSetup: SETUP, indentWithTab: false },
    theme: useComputedColorScheme('dark'),
    onChange: useCallbackRef((typed: string) => onChange(typed)),
    onCreateEditor: onCreate,
  });

  // The library's own `value` is held back after a keystroke, and then overwrites whatever was typed meanwhile.
  useLayoutEffect(() => {
    if (!view || view.state.toText(text).eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [ExternalChange.of(true), Transaction.addToHistory.of(false)],
    });
  }, [view, text]);

  return <div ref={setContainer} />;
}
