drift_suites(USES base)
drift_fuzz_target(json USES base)
