.name Bramble
.author CoreLife
.strategy A hybrid. One thread sows R-pentominoes all over the field, and another keeps the code under shields.
.strategy Two is the most threads with which every seed takes.
.win Try pulling that up.
.lose Pruned.

; The sower's loop is 8 cells, one generation long. It sows in this order:
;
;     . 4 5
;     2 3 .
;     . 1 .
;
; The guard's `and` keeps a random pair within the 4 x 4 squares of the code.

.start begin

sower: rand (0,0) ^(seed) -> E  | sow @(^seed) -> E       | sow @(^<seed,<seed) -> E   | sow @(^>seed,seed) -> S | seed: data
prot ^(guard) -> N              | prot ^(sower) -> W      | sow @(^>seed,seed) -> W    | sow @(^seed,<seed) -> W | thorn: data
guard: rand (0,0) ^(thorn) -> E | and (3,3) ^(thorn) -> S
prot ^(0,0) -> N                | prot &(^thorn) -> W     | begin: split ^(sower) -> W
