# cmake -DGLSLANG=program -DSOURCE=a.frag -DSYMBOL=name -P embed_stage.cmake writes SYMBOL.c, with the
# text that a game's surface shader is added to: the stage with no includes or macros left.

file(WRITE game_surface.glsl "")
execute_process(COMMAND ${GLSLANG} -E -DCUSTOM_SURFACE -I. ${SOURCE}
                OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "#[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
string(HEX "${text}" digits)
string(REGEX REPLACE "(..)" "0x\\1,\n" letters "${digits}")
file(WRITE ${SYMBOL}.c "// Generated.\nconst char ${SYMBOL}[] = {\n${letters}0};\n")
