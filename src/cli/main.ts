#!/usr/bin/env node
import { enableCompileCache } from "node:module";

// The cache serves only what is loaded after it, hence the dynamic import.
enableCompileCache();
const { main } = await import("./program.ts");
await main(process.argv.slice(2));
