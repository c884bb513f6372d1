set(script ${CMAKE_CURRENT_SOURCE_DIR}/scripts/programs.drs)
add_custom_command(OUTPUT bench_scripts.c
                   COMMAND drift script build ${script} --name bench_scripts -o bench_scripts.c
                   DEPENDS drift ${script})

file(GLOB sources CONFIGURE_DEPENDS *.c scripts/*.c)
add_executable(drift_bench ${sources} bench_scripts.c ../tests/physics/arena.c
               ../tests/render/caped.c)
target_link_libraries(drift_bench PRIVATE drift::game drift::audio drift_physics_scenes)
drift_use_private_headers(drift_bench)
find_package(OpenAL QUIET)
target_compile_definitions(drift_bench PRIVATE BENCH_WITH_OPENAL=$<BOOL:${OPENAL_FOUND}>)
if(OPENAL_FOUND)
    target_link_libraries(drift_bench PRIVATE OpenAL::OpenAL)
endif()
set_target_properties(drift_bench PROPERTIES OUTPUT_NAME bench
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Drift runs as its peers do, in a program of its own.
add_executable(drift_bench_runner peers/drift.c)
target_link_libraries(drift_bench_runner PRIVATE drift_physics_scenes)
drift_use_private_headers(drift_bench_runner)
set_target_properties(drift_bench_runner PROPERTIES OUTPUT_NAME drift
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/peers)
