drift_suites(USES game SHARED support.c)
drift_fuzz_target(scene USES game)
drift_fuzz_target(input USES game)
