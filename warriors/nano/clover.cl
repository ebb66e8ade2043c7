.name Clover
.author CoreLife
.preset nano
.strategy A sower. Two threads run round four cells, and lay lines of seeds that burst into gardens.
.win In clover.
.lose Mown.

; Blank cells do not count towards the limit, but a pointer that starts elsewhere than (0,0) does.
; With two threads every seed takes. The lines run away from the ring, which has no shields.

.const X1 16 in 0..31  ; where the two lines begin
.const Y1 8 in 0..31
.const X2 9 in 0..31
.const Y2 15 in 0..31
.start go

.                            | down: data (X1,Y1)
sow @(^<across,across) -> ES | sow ^(^down,down<) -> SW     | . | across: data (X2,Y2)
go: sow &(^home,home>) -> NE | sow @(^<across,across) -> NW
.                            | home: data
