/** Points every variable that leads to a user's own files into `folder`, or blanks it. */
export const homeVariables = (folder: string): Record<string, string> => ({
  HOME: folder,
  USERPROFILE: folder,
  APPDATA: '',
  LOCALAPPDATA: '',
  XDG_CONFIG_HOME: '',
  CODEX_HOME: '',
  CLAUDE_CONFIG_DIR: '',
  GEMINI_CLI_HOME: '',
});
