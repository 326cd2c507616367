// All that the package is in Node, but for Node's own modules. It is one CommonJS file, so that `import` and `require`
// share it; a bundle in the ES format cannot `require` those modules, so node.ts brings them.
export * from "./api.js";
export { Driver } from "./driver.js";
export { usePlatform } from "./loader.js";
export { tablePathAssignment } from "./options.js";
