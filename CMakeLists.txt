cmake_minimum_required(VERSION 3.25)
project(drift VERSION 0.1.0 LANGUAGES C)

option(DRIFT_DEVELOPER "Build the tests and benchmarks, with warnings as errors" OFF)
option(DRIFT_SANITIZE "Build with ASan, UBSan, the state checks and the fuzz targets (clang)" OFF)
option(DRIFT_HEADLESS "Leave out Vulkan, SDL and the tools, but for drift-run" ${CMAKE_CROSSCOMPILING})

include(cmake/module.cmake)
include(cmake/system.cmake)

# Lowest layer first.
set(DRIFT_FOLDERS
    src/base src/device src/content src/sim/physics src/sim/animation src/sim/entities src/sim/script
    src/view/render src/view/audio src/game src/tools)
if(PROJECT_IS_TOP_LEVEL)
    list(APPEND DRIFT_FOLDERS examples)
endif()
foreach(folder ${DRIFT_FOLDERS})
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()

if(DRIFT_DEVELOPER AND DRIFT_HEADLESS)
    add_subdirectory(tests/cross)
elseif(DRIFT_DEVELOPER AND DRIFT_WEB)
    add_subdirectory(bench/web)
elseif(DRIFT_DEVELOPER)
    enable_testing()
    add_subdirectory(tests)
    if(NOT DRIFT_SANITIZE)
        add_subdirectory(bench benchmarks) # build/bench is the program
    endif()
endif()
if(DRIFT_WEB AND PROJECT_IS_TOP_LEVEL)
    add_subdirectory(tests/web/suites EXCLUDE_FROM_ALL)
endif()
