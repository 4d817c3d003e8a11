export const autopilotOperations = {};
