/** What a worker is sent. */
interface SearchMessage {
  module: WebAssembly.Module;
  job: string;
  networks: ArrayBuffer[];
}
