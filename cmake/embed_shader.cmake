# cmake -DINPUT=a.spv -DOUTPUT=a.c -DSYMBOL=name -P embed_shader.cmake writes SPIR-V out as C.

file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${digits}")
file(WRITE ${OUTPUT}
     "// Generated.\n#include \"drift/gpu.h\"\n\n"
     "static const uint32_t words[] = {\n${words}};\n"
     "const drift_gpu_shader ${SYMBOL} = {.spirv = words, .spirv_size = sizeof(words)};\n")
