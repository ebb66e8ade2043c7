.name Scanner
.author CoreLife
.strategy Looks for squares that another warrior owns, walks to the corner of what it finds, and searches it for code.
.strategy It bombs nothing but code, and keeps at each cell until it has won the dice.
.win Found you.
.lose I was still looking.

; A plot is 144 owned squares however small the program, so it is far easier to find than the code.
; A lone bomb is owned too: the second look, one square up and left, tells the two apart.
; A jump to itself, with a step mark, is a whole loop in one cell.

.const PLOT 12

look: rand (0,0) ^(eye) -> E              | jmpof ^(look) @(^eye) -> E               | jmpof ^(look) @(^<eye,<eye) -> E        | jmp ^(west)                   | eye: data
west: jmpot ^(west) @(^<eye,eye) -> E     | add (1,0) ^(eye) -> E                    | north: jmpot ^(north) @(^eye,<eye) -> E | move (PLOT,PLOT) ^(left) -> E | jmp ^(search)

; Down each column in turn. `left` counts columns in X and squares in Y.
search: jmpct ^(strike) @(^eye,>eye) -> E | next: jmpyn ^(search) (^left,<left) -> E | add (1,-PLOT) ^(eye) -> E               | add (-1,PLOT) ^(left) -> E    | jmpxn ^(search) ^(left) -> E | jmp ^(look)

; Three bombs in a row, because one may only break a shield, and the shield may be back before the next.
strike: jmpof ^(next) @(^eye) -> E        | 3 * move (0,0) @(^eye) -> E              | jmp ^(strike)
left: data
