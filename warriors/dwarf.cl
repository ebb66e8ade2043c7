.name Dwarf
.author CoreLife
.strategy A bomber. It stays at home and drops data along slanting lines, one bomb in four ticks.
.strategy With only one thread it is strong at the dice, and every bomb wins a square.
.win Dig enough holes and somebody falls in.
.lose I should have looked up.

; A thread that runs `data` ends, so data is a bomb.
; The loop is the four boxes on the right: follow the arrows in the borders.
; @(^aim) is the square that aim points at, measured from aim itself.
; When a line comes to a square of its own, it starts another, so it never bombs itself.

.const STRIDE_X 3
.const STRIDE_Y 7
.start new_line

+----------------+----------------------+-------------+
| new_line: rand | add                  | jmpmt       |
| (0,0)          > (STRIDE_X,STRIDE_Y)  > ^(new_line) |
| ^(aim)         | ^(aim)               | @(^aim)     |
| ; any          |                      | ; mine?     |
+----------------+----------^-----------+------v------+
| bomb: data     | aim: nop             | move        |
| (1,1)          | ; holds a value,     < ^(bomb)     |
|                | ; and is safe to run | @(^aim)     |
+----------------+----------------------+-------------+
