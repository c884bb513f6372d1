# A game for browsers: wasm32 with the page as its host, built for size.
include(${CMAKE_CURRENT_LIST_DIR}/wasm32.cmake)
set(DRIFT_HEADLESS OFF CACHE BOOL "")
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS_MINSIZEREL_INIT -Wl,--strip-all,--compress-relocations)
