.preset nanno
jmp ^(0,0)
