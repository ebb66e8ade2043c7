nop -> *E | jmp ^(-1,0)
