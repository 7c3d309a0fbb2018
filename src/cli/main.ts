#!/usr/bin/env node
import { enableCompileCache } from "node:module";
import { availableParallelism } from "node:os";

// Pictures are decoded on Node's thread pool, which has four threads however many cores there are.
process.env.UV_THREADPOOL_SIZE ??= String(Math.max(4, availableParallelism()));

// The cache serves only what is loaded after it, hence the dynamic import.
enableCompileCache();
const { main } = await import("./program.ts");
await main(process.argv.slice(2));
