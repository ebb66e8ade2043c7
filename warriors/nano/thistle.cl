.name Thistle
.author CoreLife
.preset nano
.strategy A sower that scatters. It drops small clumps of seeds at random, and lets Life do the rest.
.win Blown everywhere.
.lose Uprooted.

; ^(^bed) is "this square, moved by the value of bed", so the seeds fall in the shape in which their cells lie.
; The five of them make a P-pentomino. The pointer is a blank cell, which does not count towards the limit.

.start pick

sow ^(^bed) -> E             | sow ^(^bed) -> E | sow ^(^bed) -> S
pick: rand (0,0) ^(bed) -> N | sow ^(^bed) -> W | sow ^(^bed) -> W
bed: data
