add_executable(bench-web main.c)
target_link_libraries(bench-web PRIVATE drift::render drift_physics_scenes)
set_target_properties(bench-web PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
