import { Button, type ButtonProps, FileButton } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useRef } from 'react';
import { bridge } from '../api/bridge';
import { useTask } from '../api/client';
import { resultOf } from '../api/refusals';

/** A file that the trader chose, as a path that the core can read. `tooLarge` follows its name in the refusal. */
export const useChosenFile = (mostBytes: number, tooLarge: string) =>
  useTask(
    async (file: File) => {
      if (file.size > mostBytes) throw new Error(`${file.name} ${tooLarge}`);
      return { name: file.name, ...resultOf(await bridge.locate(file)) };
    },
    { repeatable: true },
  );

interface Props extends ButtonProps {
  chosen: ReturnType<typeof useChosenFile>;
  inputLabel: string;
}

export function ImportFileButton({ chosen, inputLabel, ...button }: Props) {
  const clearInput = useRef<() => void>(null);

  function choose(file: File | null): void {
    if (file) chosen.mutate(file);
    // Or choosing the same file again would do nothing.
    clearInput.current?.();
  }

  return (
    <FileButton onChange={choose} resetRef={clearInput} inputProps={{ 'aria-label': inputLabel }}>
      {(props) => (
        <Button {...props} loading={chosen.isPending} leftSection={<IconFileImport size={15} />} {...button} />
      )}
    </FileButton>
  );
}
