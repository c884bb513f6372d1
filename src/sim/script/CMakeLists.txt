drift_module(script FOLDERS compiler library runtime USES entities)

# The C back end writes out program.h, so its text is built in.
set(header ${CMAKE_CURRENT_SOURCE_DIR}/program.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" letters "${digits}")
file(CONFIGURE OUTPUT program_header.c
     CONTENT "// Generated.\nconst char drs_program_header[] = {\n${letters}0};\n")
target_sources(drift_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/program_header.c)
