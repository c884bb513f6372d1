add_library(drift_quest STATIC quest.c)
add_library(drift::quest ALIAS drift_quest)
target_link_libraries(drift_quest PUBLIC drift::game)
target_include_directories(drift_quest PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(drift_quest PUBLIC DRIFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

drift_suites(USES quest SHARED support.c)

set(script ${PROJECT_SOURCE_DIR}/tests/cross/scenes/scripts.drs)
add_custom_command(OUTPUT fair_program.c
                   COMMAND drift script build ${script} --name fair_program -o fair_program.c
                   DEPENDS drift ${script})
target_sources(game-scripts PRIVATE fair_program.c)

drift_fuzz_target(scene USES game)
drift_fuzz_target(input USES game)
drift_fuzz_target(bindings USES game)
drift_fuzz_target(checkpoint USES quest)
drift_fuzz_target(replay USES quest)
drift_fuzz_target(save USES quest)
drift_fuzz_target(sounds USES game)
