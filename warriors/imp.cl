.name Imp
.author CoreLife
.strategy Copies itself one square east and steps onto the copy, for ever.
.strategy Hard to hit, but it only ever owns its plot and one row.
.win Small, but I got there.
.lose I ran into something.

; The shortest warrior that moves. ^(0,0) is "this square" and ^(1,0) is the one to the east.
; The > in the border is the flow: after the move, the thread goes east, where the copy now lies.
; A copy includes its flow, so the copy does the same.

+--------+
| move   |
| ^(0,0) >
| ^(1,0) |
+--------+
