drift_suites(USES script)
drift_fuzz_target(script USES script)
drift_fuzz_target(script_state USES script)
