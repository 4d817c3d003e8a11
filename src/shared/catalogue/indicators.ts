export const indicatorOperations = {};
