.name Flea
.author CoreLife
.preset nano
.strategy A scanner. Two threads look for code, and bomb whatever they find.
.win Found you.
.lose Scratched.

; Each `jmpcf` steps the value of the bomber above it along a diagonal, and stays where it is until that square holds code.
; Then it flows into the bomber, which makes three write attempts and steps back a row.

.const X1 7 in 3..29  ; where the diagonals begin
.const X2 4 in 3..29
.const Y1 23 in 0..31
.const Y2 13 in 0..31
.start go

one: move (^>X1,Y1<) ^(^0,0<) -> S | two: move (^>X2,Y2<) ^(^0,0<) -> S
jmpcf ^(0,0) @(^>one,>one) -> N    | jmpcf ^(0,0) @(^<two,>two) -> N
go: nop -> NE                      | nop -> N
