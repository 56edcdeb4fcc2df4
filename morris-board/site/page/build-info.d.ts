/** Each large file's address and packed size, by its name. `build.js` writes the module. */
export const LARGE_FILES: Record<string, { path: string; size: number }>;
