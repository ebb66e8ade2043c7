.name Harrow
.author CoreLife
.strategy A sweeper. It moves a block of 59 sweepers out of its plot, and each takes two squares a tick along its own rows.
.win Every furrow mine.
.lose Struck a stone.

; A sweeper's second operand steps the cell's own value east, and bombs there. Its first operand names a square
; by that same value, and its two step marks are two more write attempts. The first breaks a shield, and the
; second changes a number in whatever lies there, which is how sweepers ruin shielded code.
;
; The lanes leave out the block's own rows. The lower half copies the upper half east, from the middle outwards,
; before a radar can find the plot.

.const CAMP 78 in 13..87  ; how far east the block moves
.const GAP 3 in 1..45  ; rows from one sweeper's lane to the next one's
.const SKEW 97 in 0..99  ; and how far ahead it starts
.const NUMBER ROW*12+COL
.const LANE 5+NUMBER*GAP%(HEIGHT-9)
.cell sweep move (^>NUMBER*SKEW,LANE<) &(^>0,0)
.cell copy move ^(0,-5) ^(CAMP,-5)
.start pitch

.repeat 2
12 * sweep -> *
.end
5 * sweep -> *  | pump: split ^(0,0) -> * | 6 * sweep -> *
.repeat 2
12 * sweep -> *
.end
copy            | 4 * copy -> W           | copy -> EW          | 5 * copy -> E | copy
copy            | 4 * copy -> W           | copy -> NEW         | 5 * copy -> E | copy
copy            | 4 * copy -> W           | pitch: copy -> NESW | 5 * copy -> E | copy
copy            | 4 * copy -> W           | copy -> ESW         | 5 * copy -> E | copy
copy            | 4 * copy -> W           | copy -> EW          | 5 * copy -> E | copy -> S
11 * .          | jmp ^(pump+(CAMP,0))
