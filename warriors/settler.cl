.name Settler
.author CoreLife
.strategy A sower that leaves its plot. Two threads in one ring sow two T-tetrominoes a generation, and no birth can harm it.
.win This land is my land.
.lose The crop failed.

; The ring is the top two rows, and its two threads run half a lap apart. ^(^bed) is "this square, moved by the
; value of bed", so the four seeds fall in the shape in which their cells lie: a T.
;
; Births on a square are at least 16 ticks apart, and the guards in the west column shield every cell that often.
; WAIT sets the ring's pace against Life's, so that no generation falls in the middle of a T.

.const NEAREST 22 in 12..50  ; the least that it moves, in X and in Y
.const WAIT 0 in 0..3
.const ROOM (WIDTH-2*NEAREST+1,HEIGHT-2*NEAREST+1)
.cell seed sow ^(^bed)
.cell copy move ^(0,-3) ^(^camp)
.start choose

prot ^(^post>,post) -> E         | 2 * seed -> E              | seed -> S
prot ^(^post) -> N               | mod (4,1) ^(post) -> W     | seed -> W       | rand (0,0) ^(bed) -> W
post: data                       | bed: data                  | camp: data
copy -> S                        | pitch: copy -> EW          | copy -> ES      | copy -> S
copy -> E                        | copy -> S                  | 2 * copy
.                                | sub (0,2) ^(camp) -> ES    | jmp ^(^camp)
.                                | jmp ^(^camp)
choose: rand (ROOM) ^(camp) -> E | add (NEAREST) ^(camp) -> E | WAIT * nop -> E | jmp ^(pitch)
