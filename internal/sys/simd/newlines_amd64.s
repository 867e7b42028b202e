//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func countNewlines(src *byte, vectors int) int
TEXT ·countNewlines(SB), NOSPLIT, $0-24
	MOVQ src+0(FP), SI
	MOVQ vectors+8(FP), CX
	XORL DX, DX

	MOVL         $'\r', AX
	VMOVD        AX, X3
	VPBROADCASTB X3, Y3
	MOVL         $'\n', AX
	VMOVD        AX, X4
	VPBROADCASTB X4, Y4

	PCALIGN $32

vector:
	VMOVDQU   (SI), Y0
	VPCMPEQB  1(SI), Y4, Y1
	VPCMPEQB  Y0, Y3, Y2
	VPCMPEQB  Y0, Y4, Y0
	VPANDN    Y2, Y1, Y1
	VPOR      Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	POPCNTL   AX, AX
	ADDQ      AX, DX
	ADDQ      $const_vectorSize, SI
	DECQ      CX
	JNZ       vector

	MOVQ DX, ret+16(FP)
	VZEROUPPER
	RET
