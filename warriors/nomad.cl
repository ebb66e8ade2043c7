.name Nomad
.author CoreLife
.strategy A hybrid. It copies a small sower to two far places and leaves its plot empty, as a decoy for scanners.
.win Nobody was home.
.lose Nowhere left to go.

; The tent is one row that runs anywhere: its pointer is the square south of its first cell.
; It is 8 cells long, one generation, and sows an R-pentomino at a random place each time round.
; `pack` copies it from east to west, so that `camp` ends up pointing at the copy's first cell.

.const LENGTH 8
.const NEAREST 20
.start choose

tent: rand (0,0) ^(seed) -> E     | sow @(^seed) -> E                  | sow @(^<seed,<seed) -> E     | sow @(^>seed,seed) -> E                       | sow @(^seed,<seed) -> E    | sow @(^>seed,seed) -> E             | prot ^(tent) -> E   | jmp ^(tent)
seed: data                        | from: data                         | camp: data                   | tents: data (2,0)
choose: rand (60,60) ^(camp) -> E | add (NEAREST,NEAREST) ^(camp) -> E | move (LENGTH,0) ^(from) -> E | pack: move &(^<from,from) &(^<camp,camp) -> E | jmpxn ^(pack) ^(from) -> E | jmpxz &(^camp) (^<tents,tents) -> E | split &(^camp) -> E | jmp ^(choose)
