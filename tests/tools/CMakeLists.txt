drift_fuzz_target(http USES base)
target_sources(fuzz-http PRIVATE ${PROJECT_SOURCE_DIR}/src/tools/web/http.c)
