if exists('b:current_syntax')
  finish
endif

syntax keyword driftKeyword let var fn enum event import mut query match await spawn
syntax keyword driftKeyword if else while for in return break continue
" Elsewhere these may be names.
syntax match driftKeyword /\v\.@<!<(data|task|component|entity|system|prefab|state|on|as|emit|become|scope)>\ze\s+(in>)@!\h/
syntax match driftKeyword /\v\.@<!<(require|reads|writes|uses|after)>\ze\s+(in>)@!\h/
syntax match driftKeyword /\v<from\s+host>|<from\ze\s*"|<update\s+at>|<(update|enter)\ze\s*\{|<with(out)?\ze\</
syntax keyword driftConstant true false none
syntax match driftType /\v<([iu](8|16|32|64)|f32|f64|bool|\u\w*)>/
syntax match driftFunction /\v<\l\w*\ze\(/
syntax match driftAnnotation /@\h\w*/
syntax match driftNumber /\v<\d+(\.\d+)?\a*>/
syntax region driftString start=/"/ skip=/\\./ end=/"\|$/
syntax match driftComment "//.*" contains=@Spell
syntax region driftComment start="/\*" end="\*/" contains=@Spell

highlight default link driftKeyword Keyword
highlight default link driftConstant Constant
highlight default link driftType Type
highlight default link driftFunction Function
highlight default link driftAnnotation PreProc
highlight default link driftNumber Number
highlight default link driftString String
highlight default link driftComment Comment

let b:current_syntax = 'driftscript'
