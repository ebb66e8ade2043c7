.name Plough
.author CoreLife
.strategy A column sweeper with a spare. Its block of 59 sweepers sets to work at once, and is copied to the south meanwhile.
.strategy The copy takes up the threads that the first block loses.
.win Turned over.
.lose Blunted.

; Harrow explains the cell. Here the lanes run down columns, and leave out the five in which both blocks stand.
;
; The right half copies the left half, from the middle outwards, and one of its cells flows into the block to start it.
; The thread limit leaves the copy only a few threads, until bombs make room for more.

.const CAMP 58 in 13..87  ; how far south the copy stands
.const GAP 27 in 1..45  ; columns from one sweeper's lane to the next one's
.const SKEW 25 in 0..99  ; and how far ahead it starts
.const FIRST 49 in 0..99
.const NUMBER COL*12+ROW
.const LANE 5+(FIRST+NUMBER*GAP)%(WIDTH-9)
.cell sweep move (^LANE<,>NUMBER*SKEW) &(^0,>0)
.cell copy move ^(-5,0) ^(-5,CAMP)
.start pitch

5 * sweep -> * | 5 * copy
.repeat 4
5 * sweep -> * | 5 * copy -> N
.end
2 * sweep -> * | pump: split ^(0,0) -> * | 2 * sweep -> * | copy -> NSW          | copy -> NSW | pitch: copy -> NESW | copy -> NES | copy -> NS
.repeat 5
5 * sweep -> * | 5 * copy -> S
.end
5 * sweep -> * | 4 * copy                | copy -> E      | jmp ^(pump+(0,CAMP))
