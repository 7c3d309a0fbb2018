export type Finding = { readonly what: string; readonly result: string; readonly goal: string; readonly met: boolean };

/** `scale` shrinks the work, for a quick look. */
export type Workload = (options: { readonly runs: number; readonly scale: number }) => AsyncIterable<Finding>;
