drift_suites(USES baking animation SHARED ../content/files.c)

file(GLOB fuzzers CONFIGURE_DEPENDS fuzz_*.c)
foreach(file ${fuzzers})
    string(REGEX REPLACE ".*/fuzz_(.*)\\.c$" "\\1" name ${file})
    drift_fuzz_target(${name} USES baking)
endforeach()
set_source_files_properties(test_import_blender.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
