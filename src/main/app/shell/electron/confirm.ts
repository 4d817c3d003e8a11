import { dialog } from 'electron';

/** Asks a question whose safe answer, Cancel, is the default. */
export async function confirm(message: string, detail: string, yes: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message,
    detail,
    buttons: ['Cancel', yes],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}
