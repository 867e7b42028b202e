//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "bits_arm64.h"

#define NIBBLE      V31
#define LOW         V30
#define HIGH        V29
#define FIRST_HIGH  V28
#define FIRST_LOW   V27
#define SECOND_HIGH V26
#define TEXT_STOPS  V25
#define ATTR_STOPS  V24
#define CRS         V23
#define LFS         V22
#define WEIGHTS     V21
#define BYTES_BF    V20
#define BYTES_EF    V19
#define ONES        V18
#define SEEN        V17 // the classes seen
#define FAULTS      V16
#define BEFORE      V15 // ends with the bytes before the block
#define LINES       V14 // line ends so far, in the low half

#define LOAD_TABLE(field, v) \
	ADD  $(field), R7, R8; \
	VLD1 (R8), [v.B16]

// STOPS leaves the weighted stops of in in text and attr, and adds its line
// ends to V13.
#define STOPS(before, in, text, attr) \
	VEXT   $15, in.B16, before.B16, V12.B16;   \
	VCMEQ  CRS.B16, V12.B16, V12.B16;          \
	VCMEQ  LFS.B16, in.B16, text.B16;          \
	VORR   text.B16, V12.B16, V12.B16;         \
	VSUB   V12.B16, V13.B16, V13.B16;          \
	VUSHR  $4, in.B16, text.B16;               \
	VAND   NIBBLE.B16, in.B16, attr.B16;       \
	VTBL   text.B16, [HIGH.B16], text.B16;     \
	VTBL   attr.B16, [LOW.B16], attr.B16;      \
	VAND   text.B16, attr.B16, attr.B16;       \
	VORR   attr.B16, SEEN.B16, SEEN.B16;       \
	VCMTST TEXT_STOPS.B16, attr.B16, text.B16; \
	VCMTST ATTR_STOPS.B16, attr.B16, attr.B16; \
	VAND   WEIGHTS.B16, text.B16, text.B16;    \
	VAND   WEIGHTS.B16, attr.B16, attr.B16

// UTF8 adds the faults of in to FAULTS. V4, V5 and V6 hold the bytes one, two
// and three places back.
//
// First come the classes of each byte paired with the one before. Of these,
// twoContinuations must hold just where V5 >= E0 or V6 >= F0, that is, where
// V5>>4|1 or V6>>4 is 15.
// Last come EF BF BE and EF BF BF; whatever else passes that test is not UTF-8.
#define UTF8(before, in) \
	VEXT  $15, in.B16, before.B16, V4.B16;   \
	VEXT  $14, in.B16, before.B16, V5.B16;   \
	VEXT  $13, in.B16, before.B16, V6.B16;   \
	VUSHR $4, V4.B16, V7.B16;                \
	VAND  NIBBLE.B16, V4.B16, V8.B16;        \
	VUSHR $4, in.B16, V9.B16;                \
	VTBL  V7.B16, [FIRST_HIGH.B16], V7.B16;  \
	VTBL  V8.B16, [FIRST_LOW.B16], V8.B16;   \
	VTBL  V9.B16, [SECOND_HIGH.B16], V9.B16; \
	VAND  V8.B16, V7.B16, V7.B16;            \
	VAND  V9.B16, V7.B16, V7.B16;            \
	VUSHR $4, V5.B16, V8.B16;                \
	VORR  ONES.B16, V8.B16, V8.B16;          \
	VUSHR $4, V6.B16, V6.B16;                \
	VUMAX V8.B16, V6.B16, V6.B16;            \
	VCMEQ NIBBLE.B16, V6.B16, V6.B16;        \
	VSHL  $7, V6.B16, V6.B16;                \
	VEOR  V6.B16, V7.B16, V7.B16;            \
	VORR  ONES.B16, in.B16, V8.B16;          \
	VAND  V8.B16, V4.B16, V4.B16;            \
	VCMEQ BYTES_BF.B16, V4.B16, V4.B16;      \
	VCMEQ BYTES_EF.B16, V5.B16, V5.B16;      \
	VAND  V5.B16, V4.B16, V4.B16;            \
	VORR  V4.B16, V7.B16, V7.B16;            \
	VORR  V7.B16, FAULTS.B16, FAULTS.B16

// func indexNEON(src *byte, blocks int, text, attr *byte) (newlines int, clean bool)
TEXT ·indexNEON(SB), NOSPLIT, $0-41
	MOVD src+0(FP), R0
	MOVD blocks+8(FP), R1
	MOVD text+16(FP), R2
	MOVD attr+24(FP), R3

	// R4 counts the blocks left to check for UTF-8. It starts at 1 because a
	// sequence may begin before the first block.
	MOVD $1, R4
	MOVD $const_wary, R5

	MOVD  $·tables(SB), R7
	LOAD_TABLE(kernelTables_low, LOW)
	LOAD_TABLE(kernelTables_high, HIGH)
	LOAD_TABLE(kernelTables_firstHigh, FIRST_HIGH)
	LOAD_TABLE(kernelTables_firstLow, FIRST_LOW)
	LOAD_TABLE(kernelTables_secondHigh, SECOND_HIGH)
	VMOVI $0x0F, NIBBLE.B16
	VMOVI $const_textClasses, TEXT_STOPS.B16
	VMOVI $const_attrClasses, ATTR_STOPS.B16
	VMOVI $'\r', CRS.B16
	VMOVI $'\n', LFS.B16
	VMOVI $0xBF, BYTES_BF.B16
	VMOVI $0xEF, BYTES_EF.B16
	VMOVI $1, ONES.B16
	VMOVI $0, SEEN.B16
	VMOVI $0, FAULTS.B16
	VMOVI $0, LINES.B16
	MOVD  BIT_WEIGHTS, R8
	VDUP  R8, WEIGHTS.D2
	MOVWU -const_lookBehind(R0), R8
	VDUP  R8, BEFORE.S4

block:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]

	VMOVI   $0, V13.B16
	STOPS(BEFORE, V0, V4, V8)
	STOPS(V0, V1, V5, V9)
	STOPS(V1, V2, V6, V10)
	STOPS(V2, V3, V7, V11)
	VUADDLV V13.B16, V13
	VADD    V13.D2, LINES.D2, LINES.D2

	VADDP  V5.B16, V4.B16, V4.B16
	VADDP  V7.B16, V6.B16, V6.B16
	VADDP  V9.B16, V8.B16, V8.B16
	VADDP  V11.B16, V10.B16, V10.B16
	VADDP  V6.B16, V4.B16, V4.B16
	VADDP  V10.B16, V8.B16, V8.B16
	VADDP  V8.B16, V4.B16, V4.B16
	VST1.P V4.D[0], 8(R2)
	VST1.P V4.D[1], 8(R3)

	VORR V1.B16, V0.B16, V4.B16
	VORR V3.B16, V2.B16, V5.B16
	VORR V5.B16, V4.B16, V4.B16
	VMOV V4.D[0], R8
	VMOV V4.D[1], R9
	ORR  R9, R8
	TST  $0x8080808080808080, R8
	CSEL NE, R5, R4, R4
	SUBS $1, R4
	BMI  next
	UTF8(BEFORE, V0)
	UTF8(V0, V1)
	UTF8(V1, V2)
	UTF8(V2, V3)

next:
	VMOV V3.B16, BEFORE.B16
	SUBS $1, R1
	BNE  block

	VMOVI $const_controlClasses, V0.B16
	VAND  SEEN.B16, V0.B16, V0.B16
	VORR  FAULTS.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R8
	VMOV  V0.D[1], R9
	ORR   R9, R8
	CMP   $0, R8
	CSET  EQ, R8
	MOVB  R8, clean+40(FP)
	VMOV  LINES.D[0], R8
	MOVD  R8, newlines+32(FP)
	RET
