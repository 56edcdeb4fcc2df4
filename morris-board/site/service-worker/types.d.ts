declare const BUILD: {
  /** It changes whenever any file does. */
  version: string;
  page: string[];
  engine: string;
  largeFiles: string[];
};
