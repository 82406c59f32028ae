import fc from 'fast-check';

// A fixed seed keeps property tests repeatable.
fc.configureGlobal({ seed: 2017, numRuns: 60 });
