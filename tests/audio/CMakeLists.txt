file(GLOB shared CONFIGURE_DEPENDS support/*.c)
drift_suites(USES audio SHARED ${shared})
if(TARGET drift_audio_avx2)
    target_compile_definitions(audio-voices PRIVATE DRIFT_HAS_AVX2_KERNELS)
endif()
target_compile_options(audio-voices PRIVATE -Wno-psabi)

# It compares the baked head with the measurements themselves.
target_link_libraries(audio-binaural PRIVATE ${DRIFT_MYSOFA_LIBRARY})
target_compile_definitions(audio-binaural PRIVATE DRIFT_HEAD_FILE="${DRIFT_HEAD_FILE}")
