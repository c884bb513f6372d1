drift_fuzz_target(inspect USES script)
drift_fuzz_target(wire USES base)
target_sources(fuzz-wire PRIVATE ${PROJECT_SOURCE_DIR}/src/tools/script/wire.c)
