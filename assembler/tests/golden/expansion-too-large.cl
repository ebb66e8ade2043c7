.cell a(x) nop (x)
.cell b(x) a(x*x*x*x*x*x*x*x*x*x*x*x)
.cell c(x) b(x*x*x*x*x*x*x*x*x*x*x*x)
c(1)
