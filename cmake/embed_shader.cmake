# cmake -DSTEM=a.frag -DLANGUAGES=spirv,glsl -DSYMBOL=name -P embed_shader.cmake writes STEM.c from
# the files STEM.spirv, STEM.glsl and so on. Each language is a field of drift_gpu_shader.

set(arrays "")
set(fields "")
string(REPLACE "," ";" LANGUAGES "${LANGUAGES}")
foreach(language ${LANGUAGES})
    file(READ ${STEM}.${language} digits HEX)
    if(language STREQUAL "spirv")
        string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${digits}")
        string(APPEND arrays "static const uint32_t spirv[] = {\n${words}};\n")
        string(APPEND fields ".spirv = spirv, .spirv_size = sizeof(spirv), ")
    elseif(NOT digits STREQUAL "")
        # As numbers, since C limits the length of a string.
        string(REGEX REPLACE "(..)" "0x\\1,\n" letters "${digits}")
        # Side by side with the others of its language, a text compresses better.
        string(APPEND arrays "#ifdef __wasm__\n__attribute__((section(\"${language}\")))\n#endif\n")
        string(APPEND arrays "static const char ${language}[] = {\n${letters}0};\n")
        string(APPEND fields ".${language} = ${language}, ")
    endif()
endforeach()
if(fields STREQUAL "")
    set(fields 0)
endif()
file(WRITE ${STEM}.c
     "// Generated.\n#include \"drift/gpu.h\"\n\n${arrays}"
     "const drift_gpu_shader ${SYMBOL} = {${fields}};\n")
