; SYNTAX TEST "source.corelife"
+-------------+---^----+  remark
;                 ^ entity.name.type.flow.corelife
;                         ^^^^^^ comment.line.semicolon.corelife
| a: rand ; x | move   |
; ^ entity.name.label.corelife
;         ^^^ comment.line.semicolon.corelife
;               ^^^^ keyword.other.mnemonic.corelife
| (2*3) ; y   * (^>a)  >
;   ^ keyword.operator.corelife
;             ^ entity.name.type.flow.corelife
;                ^^ storage.modifier.mode.corelife
;                      ^ entity.name.type.flow.corelife
+------v------+--------+
;      ^ entity.name.type.flow.corelife
.start a
; <------ keyword.control.directive.corelife
