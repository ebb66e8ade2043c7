.name Fortress
.author CoreLife
.strategy A mason rings its plot with wall after wall of shielded squares, then goes back to mend them.
.strategy A guard keeps the code itself under shields.
.win The walls held.
.lose They found the gate.

; A shield stops one write or one hostile birth, and goes off. It stops its owner's writes too,
; so the values that change live in the east column, which the guard leaves alone.
;
; Each of the four middle rows builds one side of a wall: lay a stone to own the square, shield it, count down.
; They differ only in the step mark that moves the trowel. & measures from the top left of the plot.

.const RINGS 6
.const GAP 3  ; squares from wall to wall
.const FIRST 13  ; steps along the first wall, which hugs the 12 x 12 plot
.start begin

plan: move (RINGS,0) ^(walls) -> E | move (FIRST,0) ^(side) -> E        | move (-1,-1) ^(trowel) -> E         | jmp ^(north)                     | .            | walls: data
north: move ^(side) ^(left) -> E   | move (1,1) &(^>trowel,trowel) -> E | prot &(^trowel) -> E                | jmpxn ^(-2,0) (^<left,left) -> E | jmp ^(east)  | side: data
east: move ^(side) ^(left) -> E    | move (1,1) &(^trowel,>trowel) -> E | prot &(^trowel) -> E                | jmpxn ^(-2,0) (^<left,left) -> E | jmp ^(south) | left: data
south: move ^(side) ^(left) -> E   | move (1,1) &(^<trowel,trowel) -> E | prot &(^trowel) -> E                | jmpxn ^(-2,0) (^<left,left) -> E | jmp ^(west)  | trowel: data
west: move ^(side) ^(left) -> E    | move (1,1) &(^trowel,<trowel) -> E | prot &(^trowel) -> E                | jmpxn ^(-2,0) (^<left,left) -> E | jmp ^(widen) | post: data
widen: add (2*GAP,0) ^(side) -> E  | sub (GAP,GAP) ^(trowel) -> E       | jmpxn ^(north) (^<walls,walls) -> E | jmp ^(plan)

; The guard: two cells that shield a random square of the code, over and over.
begin: split ^(plan) -> E          | rand (5,7) ^(post) -> E            | prot &(^post) -> W
