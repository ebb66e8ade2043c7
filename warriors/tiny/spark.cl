.name Spark
.author CoreLife
.preset tiny
.strategy It changes plan. Eight sweepers seize land and then burn out, and leave it to a shielded ring of sowers.
.win Caught.
.lose Snuffed.

; Ember in twenty cells. `pump` feeds the sweepers, which have no loop of their own. The fuse is a bomb that creeps along
; the pump's row, and reaches it after FUSE ticks.

.const FUSE 20 in 2..36
.const GAP 5 in 1..40  ; rows from one sweeper's lane to the next one's
.const SKEW 11 in 0..47  ; and how far ahead it starts
.const LANE 6+(COL*GAP)%(HEIGHT-8)
.cell sweep move (^>COL*SKEW,LANE<) &(^>0,0)
.cell seed sow ^(^bed)
.start go

guard: prot ^(^post>,post) -> E | 2 * seed -> E                      | seed -> S
prot ^(^post) -> N              | mod (4,1) ^(post) -> W             | seed -> W      | rand (0,0) ^(bed) -> W
post: data                      | bed: data                          | split ^(guard) | go: split ^(pump) -> NW
pump: split ^(0,0) -> E         | move (pump-(FUSE,0)) ^(^>0,0) -> E | 7 * sweep -> E | sweep
