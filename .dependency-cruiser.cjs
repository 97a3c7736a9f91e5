/** Each folder of the product, and the folders that it may import. */
const layers = require("./scripts/lib/layers.json");

const TEST_CODE = "\\.test\\.tsx?$|(^|/)(testing|fixtures)/";

const directions = Object.entries(layers).map(([folder, allowed]) => ({
  name: `${folder.replace("/", "-")}-imports`,
  comment: `${folder}/ may import ${allowed.join(", ") || "no other folder"}`,
  severity: "error",
  from: { path: `^${folder}/`, pathNot: TEST_CODE },
  to: {
    pathNot: [`^(${[folder, ...allowed].join("|")})/`, "node_modules/", "^package\\.json$"],
    dependencyTypesNot: ["core"],
    couldNotResolve: false,
  },
}));

module.exports = {
  forbidden: [
    ...directions,
    {
      name: "no-cycles",
      severity: "error",
      from: { pathNot: TEST_CODE },
      to: { circular: true },
    },
    {
      name: "no-test-code-in-the-product",
      severity: "error",
      from: { pathNot: TEST_CODE },
      to: { path: TEST_CODE, pathNot: "node_modules/" },
    },
    {
      name: "no-unresolved-imports",
      comment: "The other rules can't judge an import that leads nowhere",
      severity: "error",
      from: { pathNot: TEST_CODE },
      to: { couldNotResolve: true },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
      mainFields: ["module", "main", "types"],
    },
  },
};
