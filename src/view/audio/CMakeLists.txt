drift_module(audio FOLDERS mixer inserts binaural USES content device)

target_compile_options(drift_audio PRIVATE -Wno-psabi)

# Each kernels.c is built as those of physics are: a second time for AVX2.
file(GLOB kernels CONFIGURE_DEPENDS */kernels.c)
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-g1;-Wno-psabi;-O2")
if(kernels AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_library(drift_audio_avx2 OBJECT ${kernels})
    target_link_libraries(drift_audio_avx2 PRIVATE drift::base)
    drift_use_private_headers(drift_audio_avx2)
    target_compile_options(drift_audio_avx2 PRIVATE -mavx2)
    target_compile_definitions(drift_audio_avx2 PRIVATE DRIFT_KERNELS_AVX2)
    target_sources(drift_audio PRIVATE $<TARGET_OBJECTS:drift_audio_avx2>)
    target_compile_definitions(drift_audio PRIVATE DRIFT_HAS_AVX2_KERNELS)
endif()

include(binaural/table.cmake OPTIONAL)
