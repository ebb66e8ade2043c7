.name Nomad
.author CoreLife
.strategy A hybrid. It moves a small shielded sower to a far place, and leaves its empty plot as a decoy for scanners.
.win Nobody was home.
.lose Nowhere left to go.

; The tent is the top two rows: a guard in the west column, and a loop of 8 cells that sows an R-pentomino.
; It names squares only with ^ and @, so it runs anywhere. Its pointers are whatever lies south of it.
;
; Each `move` copies the cell three rows above itself. ^(^camp) is "this square, moved by the value of camp",
; so ten cells that are all alike pitch the whole tent.

.const NEAREST 20
.const TENT 3  ; rows from the tent down to the cells that copy it
.start choose

guard: prot ^(^post) -> S            | rand (0,0) ^(seed) -> E            | sow @(^seed) -> E             | sow @(^<seed,<seed) -> E | sow @(^>seed,seed) -> S
rand (5,2) ^(post) -> N              | prot ^(-1,0) -> N                  | prot ^(guard) -> W            | sow @(^>seed,seed) -> W  | sow @(^seed,<seed) -> W
post: data                           | seed: data                         | camp: data
pitch: move ^(0,-TENT) ^(^camp) -> E | 3 * move ^(0,-TENT) ^(^camp) -> E  | move ^(0,-TENT) ^(^camp) -> S
move ^(0,-TENT) ^(^camp) -> S        | 4 * move ^(0,-TENT) ^(^camp) -> W
add (0,TENT) ^(camp) -> E            | split &(^camp>,camp) -> E          | jmp &(^camp)
choose: rand (60,60) ^(camp) -> E    | add (NEAREST,NEAREST) ^(camp) -> E | jmp ^(pitch)
