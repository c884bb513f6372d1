drift_suites(USES animation)
drift_fuzz_target(animator USES animation)
