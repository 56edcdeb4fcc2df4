/** What a worker is sent. */
interface SearchMessage {
  module: WebAssembly.Module;
  job: string;
  /** A worker keeps them, and is sent each only once. */
  networks: ArrayBuffer[];
}
