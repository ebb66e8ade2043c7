.name Hedge
.author CoreLife
.preset tiny
.strategy A shielded sower. Two threads in one ring sow T-tetrominoes at random, and shield every cell against the births.
.win Grown over.
.lose Clipped.

; This is Settler's ring, without the cells that move it. The two threads run half a lap apart.
; WAIT sets the ring's pace against Life's, so that no generation falls in the middle of a T.

.const WAIT 0 in 0..3
.cell seed sow ^(^bed)
.start go

guard: prot ^(^post>,post) -> E | 2 * seed -> E          | seed -> S
prot ^(^post) -> N              | mod (4,1) ^(post) -> W | seed -> W           | pick: rand (0,0) ^(bed) -> W
post: data                      | bed: data
go: nop -> E                    | WAIT * nop -> E        | split ^(guard) -> E | jmp ^(pick)
