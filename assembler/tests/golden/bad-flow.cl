nop -> east | nop -> | nop -> E move (0,0) ^(1,0)
