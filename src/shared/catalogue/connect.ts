export const connectOperations = {};
