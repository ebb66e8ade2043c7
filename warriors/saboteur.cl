.name Saboteur
.author CoreLife
.strategy Drops no bombs. It takes the flow out of other warriors' cells, so that their threads have nowhere to go.
.strategy It claims empty squares by giving them a flow, which is a write like any other.
.win All lines are closed.
.lose Derailed.

; It walks east along a row, and tries another when it comes to a square of its own.
; Cutting may fail at the dice, so it looks at the flow afterwards, and tries again while east or west is left.

new_row: rand (0,0) ^(track) -> E | walk: jmpmt ^(new_row) @(^>track,track) -> E | jmpct ^(cut) @(^track) -> E | sete @(^track) -> E         | jmp ^(walk) | track: data
cut: rstn @(^track) -> E          | rsts @(^track) -> E                          | rste @(^track) -> E         | rstw @(^track) -> S
.                                 | jmp ^(walk)                                  | jmpws ^(cut) @(^track) -> W | jmpes ^(cut) @(^track) -> W
