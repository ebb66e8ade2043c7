; SYNTAX TEST "source.corelife"
.name A; move
; <----- keyword.control.directive.corelife
;     ^^^^^^^ string.unquoted.corelife
.const STEP COL*3 in 1..99 ; why
;      ^^^^ variable.other.constant.corelife
;           ^^^ variable.language.corelife
;                 ^^ keyword.control.directive.corelife
;                       ^^ constant.numeric.corelife
;                          ^^^^^ comment.line.semicolon.corelife
.cell gun(x) MOVE (0,0) @(^>p,x)
;     ^^^ entity.name.function.corelife
;            ^^^^ keyword.other.mnemonic.corelife
;                       ^ storage.modifier.mode.corelife
;                         ^^ storage.modifier.mode.corelife
;                             ^ variable.other.corelife
.assert WIDTH >= 64
;             ^^ keyword.operator.corelife
move: jmplt ^(move) &(0) -> E, S | N * (gun(1) -> *w | nop) ; a | b
; <---- entity.name.label.corelife
;     ^^^^^ keyword.other.mnemonic.corelife
;             ^^^^ variable.other.corelife
;                        ^^^^^^^ entity.name.type.flow.corelife
;                                  ^ variable.other.corelife
;                                       ^^^ entity.name.function.corelife
;                                              ^^^^^ entity.name.type.flow.corelife
;                                                      ^^^ keyword.other.mnemonic.corelife
;                                                           ^^^^^^^ comment.line.semicolon.corelife
jmp ^(open | gun -> E
;            ^^^ entity.name.function.corelife
