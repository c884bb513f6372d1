drift_suites(USES script)
