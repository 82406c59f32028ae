import fc from 'fast-check';

// A fixed seed keeps property tests repeatable. FUZZ_SEED and FUZZ_RUNS are for a longer search by hand.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 2017), numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
