# Puts export.py into the library, as the text drift_blender_script.
set(script ${CMAKE_CURRENT_LIST_DIR}/export.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
file(READ ${script} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" letters "${digits}")
file(CONFIGURE OUTPUT blender_script.c
     CONTENT "// Generated.\nconst char drift_blender_script[] = {\n${letters}0};\n")
target_sources(drift_baking PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/blender_script.c)
target_link_libraries(drift_baking PUBLIC drift_process)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/blender.c PROPERTIES
                            COMPILE_DEFINITIONS _GNU_SOURCE)
