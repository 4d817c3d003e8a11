export const backtestOperations = {};
