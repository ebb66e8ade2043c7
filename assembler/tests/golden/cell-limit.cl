.preset nano
3 * nop -> E | nop -> S | p: data
jmp &(p-(4,0)) | 3 * nop -> W
