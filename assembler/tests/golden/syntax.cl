loop add (1,0) ^(p) -> E | move 0, p | jmp ^(loop
move (0,0) @(^p,^p) | nop nop | p: data (1+)
# remark
.const STEP = 3
