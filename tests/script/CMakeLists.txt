drift_suites(USES script)
foreach(name host runaways tasks)
    drift_suite(${name}_through_c SOURCES test_${name}.c USES script)
    target_compile_definitions(script-${name}_through_c PRIVATE
                               THROUGH_C_COMPILER="${CMAKE_C_COMPILER}")
    target_link_libraries(script-${name}_through_c PRIVATE ${CMAKE_DL_LIBS})
endforeach()
drift_fuzz_target(script USES script)
drift_fuzz_target(script_state USES script)
