drift_suites(USES base)
drift_fuzz_target(store USES base)
