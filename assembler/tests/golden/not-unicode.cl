jmp ^(0,0) ; caf�
