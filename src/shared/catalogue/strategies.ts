export const strategyOperations = {};
