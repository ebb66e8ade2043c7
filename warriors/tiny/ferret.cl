.name Ferret
.author CoreLife
.preset tiny
.strategy A scanner. Six threads look for code along diagonals, and bomb whatever they find until it is gone.
.win Ferreted out.
.lose Nothing down this hole.

; Each `look` steps the value of the `bite` above it, and goes there when it sees code. A bite makes three write attempts.

.const GAP 7 in 1..47  ; from one diagonal to the next
.const FIRST 8 in 0..47
.const Y 0 in 0..47
.cell bite move (^>FIRST+COL*GAP,Y<) ^(^0<,0<)
.cell look jmpcf ^(0,0) @(^>0,>-1)
.start go

6 * bite -> S
6 * look -> N
go: nop -> NE | 4 * nop -> NE | nop -> N
