.name Archer
.author CoreLife
.preset near
.strategy It shoots gliders. Two threads launch them to the north-east and the south-east, from pads at the edge of its reach.
.strategy A glider wins every square under it, and wipes code where no thread could.
.win Struck from afar.
.lose Out of arrows.

; Each half is one loop. The step marks walk its pointer from seed to seed, in this order, or upside down:
;
;     . 1 .
;     . . 2
;     5 4 3
;
; Each `jmpxn` counts down, three ticks to a count, so that a launch takes a whole number of generations. All five seeds
; are then sown between two of them, and the last glider has left before the next is sown. `rand` chooses the next lane.

.const DELAY 59  ; 23 generations from launch to launch
.const X 7 in 3..8  ; the nearest pad
.const Y 1 in 0..3
.const LANES 3 in 1..4
.assert (3*DELAY+7)%LIFE_PERIOD == 0 && DELAY < WIDTH
.start go

up: data (X,0-Y)                      | t1: data                  | again1: nop -> E             | jmp ^(wait1)
north: sow @(^up) -> E                | sow @(^>up,<up) -> E      | sow @(^up,<up) -> E          | sow @(^<up,up) -> E         | sow @(^<up,up) -> S
wait1: jmpxn ^(again1) (^<t1,t1) -> N | move (DELAY,0) ^(t1) -> W | add (X,1-Y-LANES) ^(up) -> W | rand (1,LANES) ^(up) -> W   | nop -> W
go: split ^(north) -> S
sow @(^down) -> E                     | sow @(^>down,>down) -> E  | sow @(^down,>down) -> E      | sow @(^<down,down) -> E     | sow @(^<down,down) -> S
wait2: jmpxn ^(again2) (^<t2,t2) -> N | move (DELAY,0) ^(t2) -> W | add (X,Y-2) ^(down) -> W     | rand (1,LANES) ^(down) -> W | nop -> W
down: data (X,Y-2)                    | t2: data                  | again2: nop -> E             | jmp ^(wait2)
