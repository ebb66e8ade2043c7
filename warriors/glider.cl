.name Glider
.author CoreLife
.strategy Launches a fleet of gliders to the south-east, from pads along a diagonal.
.strategy Each leaves a trail of won squares, and wipes any code that it flies through.
.win Death from the north-west.
.lose The fleet flies on without me.

; The step marks walk the pointer from seed to seed, in this order:
;
;     . 1 .
;     . . 2
;     5 4 3
;
; That leaves it (-1,2) from where it began, which the `add` makes up for on its way to the next pad.
; `wait` jumps to itself while it counts down, so that a launch takes a whole number of generations
; and all five seeds are sown between two of them.

.const PERIOD 32  ; ticks from launch to launch: a multiple of the Life period
.const SPACING 10  ; squares from pad to pad
.const WORK 7  ; the cells of the loop other than `wait`

sow @(^pad) -> E                         | sow @(^>pad,>pad) -> E             | sow @(^pad,>pad) -> E                  | sow @(^<pad,pad) -> S
wait: jmpxn ^(wait) (^<timer,timer) -> N | move (PERIOD-WORK,0) ^(timer) -> W | add (SPACING+1,-SPACING-2) ^(pad) -> W | sow @(^<pad,pad) -> W
timer: data                              | pad: data (8,8)
