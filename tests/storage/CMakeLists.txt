drift_suites(USES base)
drift_fuzz_target(store USES base)
drift_fuzz_target(preferences USES base)
