file(GLOB shared CONFIGURE_DEPENDS support/*.c)
drift_suites(USES audio SHARED ${shared})
