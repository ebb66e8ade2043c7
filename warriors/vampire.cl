.name Vampire
.author CoreLife
.strategy Scatters fangs, which are jumps into its pit. A thread that is caught there is made to bomb its own home.
.strategy It needs no dice for that, since the thread and the home have the same owner.
.win You did this to yourself.
.lose Is that the sun?

; A fang dropped at distance d must jump by -d. `not` gives -1-d, so every fang leads to
; the square one up and one left of `aim`, which is where the pit is.
;
; & measures from the origin of whoever runs the cell, so in the pit it means the victim's plot.
; One time in 400 the victim is let go, on to `data`.

.const PLOT 12
.start hunt

+-------------+-----------+-------------+-----------+
| pit: rand   | move      | jmprz       | jmp       |
| (PLOT,PLOT) > (0,0)     > ^(grave)    > ^(pit)    |
| ^(spot)     | &(^spot)  | (20,20)     |           |
+-------------+-----------+-------------+-----------+
| spot: data  | aim: data | grave: data | fang: jmp |
|             |           |             | ^(0,0)    |
+-------------+-----------+-------------+-----------+
| hunt: rand  | move      | not         |           |
| (0,0)       > ^(fang)   > ^(aim)      |           |
| ^(fang)     | ^(aim)    |             |           |
+------^------+-----------+------v------+-----------+
| move        | move      | jmpmt       |           |
| ^(fang)     < ^(fang)   < ^(hunt)     |           |
| @(^aim)     | @(^aim)   | @(^aim)     |           |
+-------------+-----------+-------------+-----------+
