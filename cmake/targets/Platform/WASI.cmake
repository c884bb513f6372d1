# CMake knows WASI by itself only from version 3.31.
set(WASI 1)
