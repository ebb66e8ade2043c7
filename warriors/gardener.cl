.name Gardener
.author CoreLife
.strategy Plants R-pentominoes round its home, and lets Life do the fighting.
.strategy Every birth in its colour takes a square and wipes the code on it, with no dice.
.win It all came up beautifully.
.lose Something got at the roots.

; Life runs every 8 ticks, and half a pattern would wither, so the loop is exactly 8 cells long.
; The step marks walk the pointer from seed to seed, in this order:
;
;     . 2 1
;     4 3 .
;     . 5 .
;
; Births in its own colour do no harm on its own squares, so the garden may grow over the gardener.

.const GARDEN 30  ; the side of the square that it plants in

rand (GARDEN,GARDEN) ^(bed) -> E | sub (GARDEN/2,GARDEN/2) ^(bed) -> E | sow @(^bed) -> E      | sow @(^<bed,bed) -> S
bed: nop -> N                    | sow @(^>bed,>bed) -> W              | sow @(^<bed,bed) -> W | sow @(^bed,>bed) -> W
