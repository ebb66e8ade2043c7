loop:
add (1,0) ^(p) -> E | jmp ^(loop) | p: data
