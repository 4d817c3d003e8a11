export const newsOperations = {};
