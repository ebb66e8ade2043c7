.const N 1-3
N * nop
