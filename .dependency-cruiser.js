const IN_PAGE = "^src/browser/in-page/";
const VIEWER_PAGE = "^src/viewer/page/";
const npm = (names) => `(^|/)node_modules/(${names})/`;
const rule = (name, comment, from, to) => ({ name, comment, severity: "error", from, to });
/** An import of types alone leaves nothing behind at run time. */
const atRunTime = { dependencyTypesNot: ["type-only"] };

export default {
  forbidden: [
    rule("no-cycles", "Move what both need into a third module.", {}, { circular: true, viaOnly: atRunTime }),
    rule(
      "cli-uses-the-api",
      "Whatever the command line can do, the library can do.",
      { path: "^src/cli/" },
      { path: "^src/", pathNot: "^src/(cli/|settings/|(index|errors|reasons)\\.ts$)" },
    ),
    rule("cli-is-on-top", "The library knows no terminal.", { pathNot: "^src/cli/" }, { path: "^src/cli/" }),
    rule(
      "pure-folders",
      "extract and urls turn values into values, so they lean on no part that has state.",
      { path: "^src/(extract|urls)/" },
      {
        path: [
          "^src/(engine|strategies|pages|pictures|browser|net|collection|targets|cluster)/",
          npm("playwright|sharp"),
        ],
        ...atRunTime,
      },
    ),
    rule(
      "pure-of-io",
      "extract and urls touch no disk, network or process.",
      { path: "^src/(extract|urls)/" },
      {
        dependencyTypes: ["core"],
        path: "^(node:)?(fs|https?|http2|tls|dns|dgram|child_process|sqlite|worker_threads)",
      },
    ),
    rule("in-page-has-no-node", "It runs inside the page.", { path: IN_PAGE }, { dependencyTypes: ["core"] }),
    rule(
      "in-page-stays-in-the-page",
      "Node gets it as a bundle.",
      { pathNot: IN_PAGE },
      { path: `${IN_PAGE}main\\.ts$`, ...atRunTime },
    ),
    rule(
      "viewer-page-has-no-node",
      "It runs in the user's browser.",
      { path: VIEWER_PAGE },
      { dependencyTypes: ["core"] },
    ),
    rule(
      "viewer-page-stays-in-the-page",
      "Node serves it as a bundle.",
      { pathNot: VIEWER_PAGE },
      { path: VIEWER_PAGE },
    ),
    rule(
      "one-way-out",
      "The address guard holds only if every request goes through net.",
      { pathNot: "^src/net/" },
      { path: npm("undici") },
    ),
    rule(
      "cluster-on-demand",
      "A user of one machine loads none of it.",
      { pathNot: "^src/cluster/" },
      { path: ["^src/cluster/", npm("pg|pg-boss|aws4fetch")], dependencyTypesNot: ["type-only", "dynamic-import"] },
    ),
    rule(
      "no-dev-dependencies",
      "Users do not get them, unless they are bundled.",
      { pathNot: VIEWER_PAGE },
      { dependencyTypes: ["npm-dev", "npm-no-pkg"], pathNot: "node_modules/@types/", ...atRunTime },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules|^dist/" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
