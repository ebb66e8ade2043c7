.name Tinder
.author CoreLife
.preset near
.strategy It lights fires. Now and then it sows one R-pentomino, which burns for a thousand generations and throws off gliders.
.win Wildfire.
.lose Damp.

; The step marks walk the pointer from seed to seed, in this order:
;
;     . 2 1
;     4 3 .
;     . 5 .
;
; `wait` jumps to itself while it counts down, so that all five seeds are sown between two generations.

.const GENERATIONS 10 in 2..10  ; from fire to fire
.const SPREAD 13 in 1..13
.start go

go: sow @(^pad) -> E                     | sow @(^<pad,pad) -> E                            | sow @(^pad,>pad) -> E                   | sow @(^<pad,pad) -> E            | sow @(^>pad,>pad) -> S
wait: jmpxn ^(wait) (^<timer,timer) -> N | move (GENERATIONS*LIFE_PERIOD-9,0) ^(timer) -> W | sub (SPREAD/2-2,SPREAD/2+2) ^(pad) -> W | rand (SPREAD,SPREAD) ^(pad) -> W | nop -> W
pad: data (6,0)                          | timer: data
