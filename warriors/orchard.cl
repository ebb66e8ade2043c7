.name Orchard
.author CoreLife
.strategy Plants four seeds at the points of a grid. Each planting grows into a ring of blinkers, and holds its ground.
.win A place for everything.
.lose Windfall.

; Dividing and then multiplying rounds a random square down to the grid.
; The T of four seeds takes four ticks, and so does a look at a place that is alive already,
; so a planting never straddles two generations.

.const SPACING 10

+-----------------+-------------------+-------------------+----------+
| pick: rand      | div               | mult              | jmplt    |
| (0,0)           > (SPACING,SPACING) > (SPACING,SPACING) > ^(pick)  |
| ^(tree)         | ^(tree)           | ^(tree)           | &(^tree) |
+--------^--------+-------------------+-------------------+----v-----+
| sow             < sow               < sow               < sow      |
| &(^<tree,>tree) | &(^>tree,tree)    | &(^>tree,tree)    | &(^tree) |
+-----------------+-------------------+-------------------+----------+
| tree: data      |                   |                   |          |
+-----------------+-------------------+-------------------+----------+
