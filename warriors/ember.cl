.name Ember
.author CoreLife
.strategy It changes plan. Sweepers seize land for a moment and then burn out, which leaves it all to two sowing threads.
.strategy So much land on so few threads wins nearly every throw of the dice.
.win A small fire, well tended.
.lose Gone cold.

; Rows 0-6 are Settler's, and move its ring east, along rows that no sweeper touches.
;
; Rows 7-11 are Harrow's sweepers. They have no loop: `pump` feeds them, down the middle and out along each row.
; The fuse is a sweeper whose lane is the pump's row. After FUSE ticks its bomb reaches the pump, and the block
; drains. Until then the ring is weak at the dice and few of its seeds take, so a longer fuse has its price.

.const FUSE 30 in 1..90
.const NEAREST 25 in 12..50  ; the least that the ring moves
.const WAIT 0 in 0..3  ; keeps the ring in time with Life
.const GAP 5 in 1..45  ; from one sweeper's lane to the next one's
.const SKEW 37 in 0..99  ; and how far ahead it starts
.const NUMBER (ROW-7)*12+COL
.const LANE 12+NUMBER*GAP%77*(HEIGHT-23)/77
.cell sweep move (^>NUMBER*SKEW,LANE<) &(^>0,0)
.cell fuse move (pump-(FUSE,0)) ^(^>0,0)
.cell seed sow ^(^bed)
.cell copy move ^(0,-3) ^(^camp)
.start choose

prot ^(^post>,post) -> E | 2 * seed -> E           | seed -> S
prot ^(^post) -> N       | mod (4,1) ^(post) -> W  | seed -> W                  | rand (0,0) ^(bed) -> W
post: data               | bed: data               | camp: data
copy -> S                | pitch: copy -> EW       | copy -> ES                 | copy -> S
copy -> E                | copy -> S               | 2 * copy
.                        | sub (0,2) ^(camp) -> ES | jmp ^(^camp)
.                        | jmp ^(^camp)            | choose: split ^(pump) -> E | rand (WIDTH-2*NEAREST+1,1) ^(camp) -> E | add (NEAREST,-3) ^(camp) -> E | WAIT * nop -> E | jmp ^(pitch)
sweep                    | 4 * sweep -> W          | sweep -> EW                | 5 * sweep -> E                          | sweep
sweep                    | 4 * sweep -> W          | fuse -> NEW                | 5 * sweep -> E                          | sweep
sweep                    | 4 * sweep -> W          | pump: split ^(0,0) -> NESW | 5 * sweep -> E                          | sweep
sweep                    | 4 * sweep -> W          | sweep -> ESW               | 5 * sweep -> E                          | sweep
sweep                    | 4 * sweep -> W          | sweep -> EW                | 5 * sweep -> E                          | sweep
