export const alertOperations = {};
