.name Stampede
.author CoreLife
.preset near
.strategy A herd of imps. Twelve run east side by side, at a square a tick, and trample whatever lies in their rows.
.win Flattened.
.lose The herd is scattered.

; An imp copies itself one square on, and flows into the copy. The west column starts one in each row.

.cell imp move ^(0,0) ^(1,0)

.repeat 11
nop -> ES | imp -> E
.end
nop -> E  | imp -> E
