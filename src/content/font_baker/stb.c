// stb's font reader. It is linked only into this build-time program, and reads only our own font.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
