# At the benchmark's sizes these would take minutes under the sanitizers.
if(NOT DRIFT_SANITIZE)
    drift_suite(scenes SOURCES test_scenes.c USES physics)
    target_link_libraries(examples-scenes PRIVATE drift_physics_scenes)
endif()
