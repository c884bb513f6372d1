# cmake -DGLSLANG=program -DSOURCE=a.frag -DSYMBOL=name -P embed_stage.cmake writes SYMBOL.c, with the
# text that a game's surface shader is added to: the stage with no includes or macros left.

get_filename_component(engine ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(WRITE game_surface.glsl "")
execute_process(COMMAND ${GLSLANG} -E -S frag -DCUSTOM_SURFACE -I. -I${engine}/src -I${engine}/include
                        ${SOURCE}
                OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "#[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
string(HEX "${text}" digits)
string(REGEX REPLACE "(..)" "0x\\1,\n" letters "${digits}")
file(WRITE ${SYMBOL}.c "// Generated.\nconst char ${SYMBOL}[] = {\n${letters}0};\n")
