.name Pilgrim
.author CoreLife
.preset near
.strategy It travels. It copies its ten cells a few squares to the south, starts a thread there, and does it again.
.strategy Its children spread over the field, and their copying wrecks whatever lies in the way.
.win Every road walked.
.lose The road ends here.

; This is Paper, with a step short enough to be in reach. The two moves on the left share their pointers, and copy a
; column each time round. When the count reaches zero, @(^to) is the child's own `to`, whose flow leads into its loop.

.const COLUMNS 5
.const SPREAD 9 in 1..9  ; how many places across a child may land in
.const NEAREST 4 in 2..7  ; the least that it moves south
.const DEPTH 5 in 1..7
.start pick

copy: move ^(^<from,from) ^(^<to,to) -> S | move (COLUMNS,0) ^(from) -> W | add (1,NEAREST) ^(to) -> W | pick: rand (SPREAD,DEPTH) ^(to) -> W | to: nop -> W
move ^(^from) ^(^to) -> E                 | jmpxn ^(copy) ^(from) -> E    | nop -> E                   | split @(^to) -> N                    | from: data
