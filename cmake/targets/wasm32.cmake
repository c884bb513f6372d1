# WebAssembly with SIMD, on WASI. Debian: clang-19 lld-19 llvm-19 libclang-rt-19-dev-wasm32 wasi-libc
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
set(CMAKE_SYSTEM_NAME WASI)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint")
# Left to itself, clang goes on to the headers of the machine that it runs on.
string(APPEND CMAKE_C_FLAGS_INIT " -nostdlibinc -isystem /usr/include/wasm32-wasi")
# With the stack first, overflowing it traps and cannot reach the data. Linking without
# optimisation keeps clang from running whichever wasm-opt it finds.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-Wl,--stack-first,-z,stack-size=1048576 -O0 -Wno-unused-command-line-argument")
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
