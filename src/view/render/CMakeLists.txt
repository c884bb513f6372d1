include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
drift_module(render FOLDERS materials lights shadows reflections post rigs garments USES content device)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/post/*.vert shaders/post/*.frag
     garments/*.comp)
drift_add_shaders(drift_render SOURCES ${shaders})

# The garments' kernels are built as those of physics are: a second time for AVX2.
set_source_files_properties(garments/kernels.c PROPERTIES COMPILE_OPTIONS "-g1;-Wno-psabi")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_library(drift_render_avx2 OBJECT garments/kernels.c)
    target_link_libraries(drift_render_avx2 PRIVATE drift::base)
    drift_use_private_headers(drift_render_avx2)
    target_compile_options(drift_render_avx2 PRIVATE -mavx2)
    target_compile_definitions(drift_render_avx2 PRIVATE DRIFT_KERNELS_AVX2)
    target_sources(drift_render PRIVATE $<TARGET_OBJECTS:drift_render_avx2>)
    set_source_files_properties(garments/set.c PROPERTIES COMPILE_DEFINITIONS DRIFT_HAS_AVX2_KERNELS)
endif()

# A headless build for the tests never draws, so its renderer need only compile and link.
if(DRIFT_HEADLESS AND DRIFT_DEVELOPER)
    target_compile_options(drift_render PRIVATE -O0)
endif()
