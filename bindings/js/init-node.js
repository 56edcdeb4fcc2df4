/** @type {typeof import("./init.js").init} */
export async function init() {
  // Under Node.js the import below has loaded the module already.
}

export * from "./node.js";
