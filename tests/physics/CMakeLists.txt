drift_suites(USES physics SHARED scene.c)
drift_suite(level SOURCES level.c arena.c scene.c USES physics content)
drift_suite(decomposition SOURCES decomposition.c scene.c USES physics content)
