export const terminalOperations = {};
