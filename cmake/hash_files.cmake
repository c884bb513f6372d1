# cmake "-DFILES=a;b" -DSYMBOL=name -P hash_files.cmake writes SYMBOL.c, with a text that changes when
# any of the files does.

set(hashes "")
foreach(file ${FILES})
    file(READ ${file} text)
    string(SHA256 hash "${text}")
    string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${SYMBOL}.c "// Generated.\nconst char ${SYMBOL}[] = \"${hash}\";\n")
