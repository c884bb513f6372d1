drift_suites(USES entities)
