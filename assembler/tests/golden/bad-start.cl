.start p
nop | p: data (1,1)
