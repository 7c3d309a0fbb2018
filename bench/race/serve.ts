import { startServer } from "./server/start.ts";
import { parseWorkloadName } from "./workloads/workload.ts";

await using served = await startServer(parseWorkloadName(process.argv[2] ?? "gallery"));
console.log(served.target);
console.error(`${served.pictures.length} pictures, listed in ${served.listFile}. Ctrl-C stops the server.`);

await new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
