# These run on every target, so they use no cmocka.
foreach(name digests system)
    add_executable(cross-${name} ${name}.c)
    target_link_libraries(cross-${name} PRIVATE drift::physics drift::device)
    drift_use_private_headers(cross-${name})
    set_target_properties(cross-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
