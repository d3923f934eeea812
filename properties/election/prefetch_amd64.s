#include "textflag.h"

// func prefetch(addresses []*int32)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), SI
	MOVQ addresses_len+8(FP), CX
	JMP  test

next:
	MOVQ       (SI)(CX*8), AX
	PREFETCHT0 (AX)

test:
	DECQ CX
	JGE  next
	RET
