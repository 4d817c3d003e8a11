import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { useTask } from '../api/client';
import { formatBytes } from '../format/figures';
import { saveFile } from './save-file';

interface Props {
  fileName: string;
  read(cursor: string | undefined): Promise<{ csv: string; next_cursor: string | null }>;
}

/** Joins the parts of a CSV file and saves it. A second click while it works cancels it. */
export function ExportCsvButton({ fileName, read }: Props) {
  const cancelled = useRef(false);
  const [bytes, setBytes] = useState(0);

  async function save(): Promise<void> {
    const parts: string[] = [];
    let cursor: string | null | undefined;
    cancelled.current = false;
    setBytes(0);
    while (cursor !== null) {
      const part = await read(cursor);
      if (cancelled.current) return;
      parts.push(part.csv);
      setBytes((earlier) => earlier + part.csv.length);
      cursor = part.next_cursor;
    }
    saveFile(fileName, parts.join(''));
  }

  const { mutate, isPending } = useTask(save);
  function click(): void {
    if (isPending) cancelled.current = true;
    else mutate();
  }
  return (
    <Button variant="default" leftSection={<IconDownload size={14} />} onClick={click}>
      {isPending ? `Cancel (${formatBytes(bytes)} read)` : 'Export CSV'}
    </Button>
  );
}
