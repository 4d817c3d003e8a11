import { MAX_STATEMENT_BYTES } from '#shared/statements';
import { ImportFileButton, useChosenFile } from '../../kit/components/import-file';
import { StatementDialog } from './statement-dialog';

/** It holds the dialog, so put it where it stays in place once the trades have arrived. */
export function ImportStatementButton() {
  const chosen = useChosenFile(MAX_STATEMENT_BYTES, 'has over 100 MB. Export a shorter period.');
  return (
    <>
      <ImportFileButton chosen={chosen} inputLabel="Statement file" variant="default">
        Import a statement
      </ImportFileButton>
      {chosen.data && <StatementDialog file={chosen.data} onClose={chosen.reset} />}
    </>
  );
}
