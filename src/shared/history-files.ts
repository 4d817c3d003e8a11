/** Ten years of M1 bars take about 230 MB. */
export const MAX_HISTORY_BYTES = 1024 ** 3;

/** Where a browser posts a file that it has no path for. */
export const UPLOAD_ROUTE = '/api/files';
