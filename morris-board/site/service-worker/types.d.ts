interface CheckedFile {
  path: string;
  /** The hash of its content, as `fetch` takes it. */
  integrity: string;
}

declare const BUILD: {
  /** It changes whenever any file does. */
  version: string;
  /** Every text file of the page, as gzipped JSON. */
  page: CheckedFile;
  largeFiles: CheckedFile[];
};
