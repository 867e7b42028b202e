//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "splat_amd64.h"
#include "ternary_amd64.h"

#define SPELLING(i) (References_spellings+i*const_referenceSlots)(BX)

// WRITE appends the window's bytes that are below the bit in end, and not in R11.
#define WRITE(end) \
	MOVQ        R11, AX;     \
	NOTQ        AX;          \
	BZHIQ       end, AX, AX; \
	KMOVQ       AX, K1;      \
	VPCOMPRESSB Z0, K1, Z0;  \
	VMOVDQU64   Z0, (DI);    \
	POPCNTQ     AX, AX;      \
	ADDQ        AX, DI

// decodeReferences takes one window of stops per step:
//	SI  src              DX   stops
//	R9  the window's position in src
//	DI  the end of dst   R10  the last safe value of DI
//	R11 the window's first bytes that end an earlier reference
//
// func decodeReferences(r *References, dst []byte, src, stops *byte, pos int, plain byte) (length, next int, isDone bool)
TEXT ·decodeReferences(SB), NOSPLIT, $0-81
	MOVQ         r+0(FP), BX
	MOVQ         dst_base+8(FP), DI
	MOVQ         dst_cap+24(FP), R10
	LEAQ         -const_moveSize(DI)(R10*1), R10
	ADDQ         dst_len+16(FP), DI
	MOVQ         src+32(FP), SI
	MOVQ         stops+40(FP), DX
	MOVQ         pos+48(FP), R9
	MOVL         R9, CX
	ANDL         $7, CX                          // the same for every window
	MOVL         $const_windowSize, R12
	XORL         R11, R11
	VPBROADCASTB References_lineEnd(BX), Z10
	VPBROADCASTB References_lineEnd+1(BX), Z11
	VPBROADCASTB plain+56(FP), Z12
	SPLAT512('>', Z13)
	SPLAT512('&', Z14)
	MOVB         $0, isDone+80(FP)

	PCALIGN $32

window:
	CMPQ      DI, R10
	JGT       full
	LEAQ      (SI)(R9*1), R8
	MOVQ      R9, AX
	SHRQ      $3, AX
	SHRXQ     CX, (DX)(AX*1), R13
	BZHIQ     R12, R13, R13       // the stops
	VMOVDQU64 (R8), Z0
	MOVQ      R11, AX
	ORQ       R13, AX
	JNZ       marked
	VMOVDQU64 Z0, (DI)
	ADDQ      R12, DI
	ADDQ      R12, R9
	JMP       window

marked:
	VMOVDQU64 1(R8), Z5
	VMOVDQU64 2(R8), Z6
	VMOVDQU64 3(R8), Z7
	VPADDB    Z7, Z7, Z1
	VPADDB    Z5, Z6, Z2
	VPADDB    Z2, Z1, Z1     // each place's slot
	KMOVQ     R13, K1
	VPCMPEQB  Z0, Z14, K1, K2 // the ampersands
	VPCMPEQB  Z0, Z10, K1, K5
	VPCMPEQB  Z5, Z11, K5, K5 // each CR before an LF
	VPCMPEQB  Z0, Z12, K1, K6
	VPCMPB    $4, Z6, Z13, K6, K6 // the plain stops
	VPERMB    SPELLING(4), Z1, Z3
	VPERMB    SPELLING(5), Z1, Z4
	VPTESTMB  Z3, Z3, K2, K3 // the references that should have a fifth byte
	VPTESTMB  Z4, Z4, K2, K4 // and a sixth
	VPERMB    SPELLING(const_maxReference), Z1, K2, Z0

	// A reference loses all but its first byte, which now is its character. That
	// does not wait for the spelling to be checked, since a wrong one ends the step.
	KMOVQ  K5, AX
	ORQ    AX, R11
	KMOVQ  K2, AX
	IMUL3Q $14, AX, AX
	ORQ    AX, R11
	KMOVQ  K3, AX
	SHLQ   $4, AX
	ORQ    AX, R11
	KMOVQ  K4, AX
	SHLQ   $5, AX
	ORQ    AX, R11

	VPERMB     SPELLING(1), Z1, Z2
	VPXORD     Z2, Z5, Z5
	VPERMB     SPELLING(2), Z1, Z2
	VPTERNLOGD $OR_B_XOR_C, Z2, Z6, Z5
	VPERMB     SPELLING(3), Z1, Z2
	VPTERNLOGD $OR_B_XOR_C, Z2, Z7, Z5
	VPTESTNMB  Z5, Z5, K2, K2
	VPCMPB     $4, 4(R8), Z3, K3, K3
	VPCMPB     $4, 5(R8), Z4, K4, K4
	KORQ       K5, K6, K5
	KORQ       K3, K4, K3
	KORQ       K5, K2, K2
	KANDNQ     K1, K2, K1
	KORTESTQ   K1, K3 // the other stops
	JNZ        stopped

	WRITE(R12)
	SHRQ $const_windowSize, R11
	ADDQ R12, R9
	JMP  window

stopped:
	KORQ   K1, K3, K1
	KMOVQ  K1, R14
	TZCNTQ R14, R14
	WRITE(R14)
	ADDQ   R14, R9
	MOVB   $1, isDone+80(FP)
	XORL   R11, R11

full:
	POPCNTQ R11, R11
	ADDQ    R11, R9
	MOVQ    R9, next+72(FP)
	SUBQ    dst_base+8(FP), DI
	MOVQ    DI, length+64(FP)
	VZEROUPPER
	RET
