.name Crofter
.author CoreLife
.preset near
.strategy A shielded sower that stays at home. Its gardens spread by themselves, and wipe the code of anything that walks into them.
.win Home grown.
.lose Cleared out.

; This is Settler's ring, with its seeds kept near. The two threads run half a lap apart.

.const WAIT 0 in 0..3  ; keeps the ring in time with Life
.const ACROSS 9 in 1..12
.const DOWN 9 in 1..12
.cell seed sow ^(^bed)
.start go

guard: prot ^(^post>,post) -> E | 2 * seed -> E          | seed -> S
prot ^(^post) -> N              | mod (4,1) ^(post) -> W | seed -> W           | pick: rand (ACROSS,DOWN) ^(bed) -> W
post: data                      | bed: data
go: nop -> E                    | WAIT * nop -> E        | split ^(guard) -> E | jmp ^(pick)
