autocmd BufRead,BufNewFile *.drs set filetype=driftscript
