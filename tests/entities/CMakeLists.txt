drift_suites(USES entities SHARED world.c model.c)
