//go:build !purego

#include "textflag.h"

#define CRS   V23
#define LFS   V22
#define ONES  V18
#define LINES V14 // line ends so far, in the low half

// LINE_ENDS sets the bytes of in that end a line to -1, given those one ahead.
// Before an LF, VBIT replaces "is CR" with "is LF".
#define LINE_ENDS(in, ahead) \
	VCMEQ LFS.B16, ahead.B16, ahead.B16; \
	VCMEQ CRS.B16, in.B16, V4.B16;       \
	VCMEQ LFS.B16, in.B16, in.B16;       \
	VBIT  ahead.B16, in.B16, V4.B16;     \
	VORR  V4.B16, in.B16, in.B16

// func countNewlines(src *byte, vectors int) int
TEXT ·countNewlines(SB), NOSPLIT, $0-24
	MOVD  src+0(FP), R0
	MOVD  vectors+8(FP), R1
	ADD   $1, R0, R2
	VMOVI $'\r', CRS.B16
	VMOVI $'\n', LFS.B16
	VMOVI $1, ONES.B16
	VMOVI $0, LINES.B16

vector:
	VLD1.P  32(R0), [V0.B16, V1.B16]
	VLD1.P  32(R2), [V2.B16, V3.B16]
	LINE_ENDS(V0, V2)
	LINE_ENDS(V1, V3)
	VAND    ONES.B16, V0.B16, V0.B16
	VSUB    V1.B16, V0.B16, V0.B16
	VUADDLV V0.B16, V0
	VADD    V0.D2, LINES.D2, LINES.D2
	SUBS    $1, R1
	BNE     vector

	VMOV LINES.D[0], R0
	MOVD R0, ret+16(FP)
	RET
