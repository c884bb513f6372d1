file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(drift_bench ${sources})
target_link_libraries(drift_bench PRIVATE drift::render)
drift_use_private_headers(drift_bench)
set_target_properties(drift_bench PROPERTIES OUTPUT_NAME bench
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
