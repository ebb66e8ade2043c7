nop -> E | nop -> W
nop | nop -> W
