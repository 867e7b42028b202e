//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "splat_amd64.h"
#include "ternary_amd64.h"

// Both index kernels keep:
//	SI  the block          R8  the text bitmap    R10  line ends so far
//	CX  blocks left        R9  the attr bitmap    R11  blocks left to check for UTF-8
//	                                              R12  wary
// R11 starts at 1 because a sequence may begin before the first block.
#define START_INDEX \
	XORL R10, R10; \
	MOVL $1, R11;  \
	MOVL $const_wary, R12

#define NEXT_BLOCK \
	ADDQ $const_blockSize, SI;     \
	ADDQ $(const_blockSize/8), R8; \
	ADDQ $(const_blockSize/8), R9; \
	DECQ CX

// AVX2 has too few registers, so these vectors live in the frame.
#define THIRD_BIAS   0(SP)
#define FOURTH_BIAS  32(SP)
#define HIGH_BITS    64(SP)
#define ONES         96(SP)
#define BYTES_BF     128(SP)
#define BYTES_EF     160(SP)
#define TEXT_BIAS    192(SP)
#define CONTROLS     224(SP)

#define SPILL(value, slot) \
	SPLAT(value, X0, Y0); \
	VMOVDQU Y0, slot

// STOPS indexes the 32 bytes in, which lie at offset at of the block.
#define STOPS(at, in) \
	VPSRLW    $4, in, Y2;         \
	VPAND     Y15, Y2, Y2;        \
	VPSHUFB   Y2, Y13, Y2;        \
	VPSHUFB   in, Y14, Y3;        \
	VPAND     Y2, Y3, Y2;         \
	VPOR      Y2, Y7, Y7;         \
	VPADDUSB  TEXT_BIAS, Y2, Y3;  \
	VPCMPGTB  CONTROLS, Y2, Y2;   \
	VPMOVMSKB Y3, AX;             \
	VPMOVMSKB Y2, BX;             \
	MOVL      AX, (at/8)(R8);     \
	MOVL      BX, (at/8)(R9);     \
	VPCMPEQB  (at-1)(SI), Y9, Y2; \
	VPCMPEQB  in, Y8, Y3;         \
	VPOR      Y2, Y3, Y2;         \
	VPMOVMSKB Y2, AX;             \
	POPCNTL   AX, AX;             \
	ADDQ      AX, R10

// PAIRS leaves in Y3 the pair classes of in and the bytes before, Y2.
#define PAIRS(in) \
	VPSRLW  $4, Y2, Y3;  \
	VPAND   Y15, Y3, Y3; \
	VPSHUFB Y3, Y12, Y3; \
	VPAND   Y15, Y2, Y4; \
	VPSHUFB Y4, Y11, Y4; \
	VPAND   Y4, Y3, Y3;  \
	VPSRLW  $4, in, Y4;  \
	VPAND   Y15, Y4, Y4; \
	VPSHUFB Y4, Y10, Y4; \
	VPAND   Y4, Y3, Y3

// UTF8 adds the faults of in to Y6, by the same steps as indexAVX512.
#define UTF8(at, in) \
	VMOVDQU  (at-1)(SI), Y2;      \
	PAIRS(in);                    \
	VMOVDQU  (at-2)(SI), Y5;      \
	VPOR     ONES, in, Y4;        \
	VPAND    Y4, Y2, Y2;          \
	VPCMPEQB BYTES_BF, Y2, Y2;    \
	VPCMPEQB BYTES_EF, Y5, Y4;    \
	VPAND    Y4, Y2, Y2;          \
	VMOVDQU  (at-3)(SI), Y4;      \
	VPSUBUSB THIRD_BIAS, Y5, Y5;  \
	VPSUBUSB FOURTH_BIAS, Y4, Y4; \
	VPOR     Y5, Y4, Y4;          \
	VPAND    HIGH_BITS, Y4, Y4;   \
	VPXOR    Y4, Y3, Y3;          \
	VPOR     Y2, Y3, Y3;          \
	VPOR     Y3, Y6, Y6

// func indexAVX2(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)
TEXT ·indexAVX2(SB), NOSPLIT, $256-41
	MOVQ src+0(FP), SI
	MOVQ blocks+8(FP), CX
	MOVQ text+16(FP), R8
	MOVQ attr+24(FP), R9
	START_INDEX

	SPILL(0xE0-0x80, THIRD_BIAS)
	SPILL(0xF0-0x80, FOURTH_BIAS)
	SPILL(const_twoContinuations, HIGH_BITS)
	SPILL(1, ONES)
	SPILL(0xBF, BYTES_BF)
	SPILL(0xEF, BYTES_EF)
	SPILL(0x80-const_classCR, TEXT_BIAS)
	SPILL(const_controlClasses, CONTROLS)
	SPLAT(0x0F, X15, Y15)
	VBROADCASTI128 ·tables+kernelTables_low(SB), Y14
	VBROADCASTI128 ·tables+kernelTables_high(SB), Y13
	VBROADCASTI128 ·tables+kernelTables_firstHigh(SB), Y12
	VBROADCASTI128 ·tables+kernelTables_firstLow(SB), Y11
	VBROADCASTI128 ·tables+kernelTables_secondHigh(SB), Y10
	SPLAT('\r', X9, Y9)
	SPLAT('\n', X8, Y8)
	VPXOR          Y7, Y7, Y7 // the classes seen
	VPXOR          Y6, Y6, Y6 // the faults seen

	PCALIGN $32

block:
	VMOVDQU   (SI), Y0
	VMOVDQU   32(SI), Y1
	STOPS(0, Y0)
	STOPS(32, Y1)
	VPOR      Y0, Y1, Y2
	VPMOVMSKB Y2, AX
	TESTL     AX, AX
	CMOVQNE   R12, R11
	DECQ      R11
	JMI       next
	UTF8(0, Y0)
	UTF8(32, Y1)

next:
	NEXT_BLOCK
	JNZ block

	VPAND  CONTROLS, Y7, Y7
	VPOR   Y7, Y6, Y6
	VPTEST Y6, Y6
	SETEQ  clean+40(FP)
	MOVQ   R10, newlines+32(FP)
	VZEROUPPER
	RET

// func indexAVX512(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)
TEXT ·indexAVX512(SB), NOSPLIT, $0-41
	MOVQ src+0(FP), SI
	MOVQ blocks+8(FP), CX
	MOVQ text+16(FP), R8
	MOVQ attr+24(FP), R9
	START_INDEX

	SPLAT512(0x0F, Z16)
	VBROADCASTI32X4 ·tables+kernelTables_low(SB), Z17
	VBROADCASTI32X4 ·tables+kernelTables_high(SB), Z18
	VBROADCASTI32X4 ·tables+kernelTables_firstHigh(SB), Z19
	VBROADCASTI32X4 ·tables+kernelTables_firstLow(SB), Z20
	VBROADCASTI32X4 ·tables+kernelTables_secondHigh(SB), Z21
	SPLAT512(const_textClasses, Z22)
	SPLAT512(const_attrClasses, Z23)
	SPLAT512('\r', Z24)
	SPLAT512('\n', Z25)
	SPLAT512(0xE0-0x80, Z26)
	SPLAT512(0xF0-0x80, Z27)
	SPLAT512(const_twoContinuations, Z28)
	SPLAT512(1, Z29)
	SPLAT512(0xBF, Z30)
	SPLAT512(0xEF, Z31)
	SPLAT512(const_controlClasses, Z10)
	VPXOR           X9, X9, X9 // the faults seen
	KXORQ           K7, K7, K7 // where U+FFFE or U+FFFF was seen

	PCALIGN $32

block:
	VMOVDQU64  (SI), Z0
	VMOVDQU64  -1(SI), Z1
	VPSRLW     $4, Z0, Z2
	VPANDD     Z16, Z2, Z2
	VPSHUFB    Z2, Z18, Z3
	VPSHUFB    Z0, Z17, Z4
	VPANDD     Z4, Z3, Z3
	VPTERNLOGD $OR_B_AND_C, Z10, Z3, Z9
	VPTESTMB   Z22, Z3, K1
	VPTESTMB   Z23, Z3, K2
	KMOVQ      K1, (R8)
	KMOVQ      K2, (R9)

	// A line ends unless the byte is not LF and the one before is not CR.
	VPCMPB  $4, Z25, Z0, K3
	VPCMPB  $4, Z24, Z1, K3, K3
	KMOVQ   K3, AX
	NOTQ    AX
	POPCNTQ AX, AX
	ADDQ    AX, R10

	VPMOVB2M Z0, K4
	KORTESTQ K4, K4
	CMOVQNE  R12, R11
	DECQ     R11
	JMI      next

	// The classes of each byte paired with the one before.
	VPSRLW     $4, Z1, Z3
	VPANDD     Z16, Z3, Z3
	VPSHUFB    Z3, Z19, Z3
	VPANDD     Z16, Z1, Z4
	VPSHUFB    Z4, Z20, Z4
	VPSHUFB    Z2, Z21, Z2
	VPTERNLOGD $A_AND_B_AND_C, Z4, Z3, Z2

	// twoContinuations must hold just where a lead of E0 or more lies two bytes
	// back, or one of F0 or more three bytes back.
	VMOVDQU64  -2(SI), Z5
	VMOVDQU64  -3(SI), Z6
	VPSUBUSB   Z26, Z5, Z3
	VPSUBUSB   Z27, Z6, Z4
	VPTERNLOGD $A_OR_B_AND_C, Z28, Z4, Z3
	VPTERNLOGD $OR_B_XOR_C, Z3, Z2, Z9

	// EF BF BE and EF BF BF. Whatever else passes this test is not UTF-8.
	VPTERNLOGD $A_OR_B_AND_C, Z1, Z29, Z0
	VPCMPEQB   Z31, Z5, K5
	VPCMPEQB   Z30, Z0, K5, K5
	KORQ       K5, K7, K7

next:
	NEXT_BLOCK
	JNZ block

	VPTESTMB Z9, Z9, K1
	KORTESTQ K1, K7
	SETEQ    clean+40(FP)
	MOVQ     R10, newlines+32(FP)
	VZEROUPPER
	RET
