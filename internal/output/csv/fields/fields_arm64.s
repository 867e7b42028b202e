//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "bits_arm64.h"

#define FIELDS    R0
#define OUT       R1 // the end of dst
#define LIMIT     R2 // the last safe value of OUT + 2*SIZE
#define CELLS     R3
#define LEFT      R4 // cells
#define DELIMITER R5
#define KEEP      R6 // the middle of tables.keep
#define DOUBLING  R7
#define CELL      R8 // points at FIELDS if the cell is empty, and so perhaps nil
#define SIZE      R9

#define NIBBLE  V31
#define LOW     V30
#define HIGH    V29
#define FORCED  V28
#define QUOTES  V27
#define WEIGHTS V26
#define CLASSES V25 // of the cell

#define SLICE_SIZE 24

// CLASSIFY adds the classes of in to CLASSES. It overwrites in.
#define CLASSIFY(in) \
	VUSHR $4, in.B16, V4.B16;         \
	VAND  NIBBLE.B16, in.B16, in.B16; \
	VTBL  V4.B16, [HIGH.B16], V4.B16; \
	VTBL  in.B16, [LOW.B16], in.B16;  \
	VAND  V4.B16, in.B16, in.B16;     \
	VORR  in.B16, CLASSES.B16, CLASSES.B16

// func copyFields(f *Encoder, dst []byte, cells [][]byte) (length, done int)
TEXT ·copyFields(SB), NOSPLIT, $0-72
	MOVD  f+0(FP), FIELDS
	MOVD  dst_base+8(FP), R10
	MOVD  dst_len+16(FP), OUT
	MOVD  dst_cap+24(FP), LIMIT
	ADD   R10, OUT
	ADD   R10, LIMIT
	SUB   $const_fieldSlack, LIMIT
	MOVD  cells_base+32(FP), CELLS
	MOVD  cells_len+40(FP), LEFT
	MOVBU Encoder_delimiter(FIELDS), DELIMITER
	MOVD  $·tables+(kernelTables_keep+const_vectorSize)(SB), KEEP
	MOVD  $·tables+kernelTables_doubling(SB), DOUBLING
	ADD   $Encoder_lowNibble, FIELDS, R10
	VLD1  (R10), [LOW.B16]
	ADD   $Encoder_highNibble, FIELDS, R10
	VLD1  (R10), [HIGH.B16]
	MOVBU Encoder_forced(FIELDS), R10
	VDUP  R10, FORCED.B16
	VMOVI $0x0F, NIBBLE.B16
	VMOVI $'"', QUOTES.B16
	MOVD  BIT_WEIGHTS, R10
	VDUP  R10, WEIGHTS.D2
	CBZ   LEFT, done

cell:
	LDP.P SLICE_SIZE(CELLS), (CELL, SIZE)
	ADD   SIZE<<1, OUT, R10
	CMP   LIMIT, R10
	BGT   done
	ADD   SIZE, CELL, R10
	SUB   $1, R10
	CMP   $0, SIZE
	CSEL  EQ, FIELDS, CELL, CELL
	CSEL  EQ, ZR, R10, R10
	AND   $(const_pageSize-1), R10
	CMP   $(const_pageSize-const_vectorSize), R10
	BHI   done

	VMOV FORCED.B16, CLASSES.B16
	MOVD CELL, R10
	MOVD OUT, R11
	MOVD SIZE, R12
	CMP  $const_vectorSize, R12
	BHI  whole

tail:
	VLD1 (R10), [V0.B16, V1.B16]
	VST1 [V0.B16, V1.B16], (R11)
	SUB  R12, KEEP, R12
	VLD1 (R12), [V2.B16, V3.B16]
	VAND V2.B16, V0.B16, V0.B16
	VAND V3.B16, V1.B16, V1.B16
	CLASSIFY(V0)
	CLASSIFY(V1)

	MOVBU (CELL), R10
	ADD   FIELDS, R10
	MOVBU Encoder_watched(R10), R10
	VDUP  R10, V4.B16
	VAND  V4.B16, CLASSES.B16, CLASSES.B16

	VMOV CLASSES.D[0], R10
	VMOV CLASSES.D[1], R11
	ORR  R11, R10
	CBNZ R10, special

bare:
	ADD SIZE, OUT

next:
	MOVB.P DELIMITER, 1(OUT)
	SUBS   $1, LEFT
	BNE    cell

done:
	MOVD dst_base+8(FP), R10
	SUB  R10, OUT
	MOVD OUT, length+56(FP)
	MOVD cells_len+40(FP), R10
	SUB  LEFT, R10
	MOVD R10, done+64(FP)
	RET

whole:
	VLD1.P 32(R10), [V0.B16, V1.B16]
	VST1.P [V0.B16, V1.B16], 32(R11)
	CLASSIFY(V0)
	CLASSIFY(V1)
	SUB    $const_vectorSize, R12
	CMP    $const_vectorSize, R12
	BHI    whole
	B      tail

special:
	TST    $(const_markClasses*0x0101010101010101), R10
	BNE    done
	MOVD   $'"', R15
	MOVB.P R15, 1(OUT)
	MOVD   $16, R14

	// Each step takes up to 16 bytes (R13) and spreads each half over a vector.
quoted:
	CMP    R14, SIZE
	CSEL   LT, SIZE, R14, R13
	VLD1.P 16(CELL), [V0.B16]
	SUB    R13, KEEP, R10
	VLD1   (R10), [V1.B16]
	VCMEQ  QUOTES.B16, V0.B16, V2.B16
	VAND   WEIGHTS.B16, V1.B16, V1.B16
	VAND   V2.B16, V1.B16, V1.B16
	VADDP  V1.B16, V1.B16, V1.B16
	VADDP  V1.B16, V1.B16, V1.B16
	VADDP  V1.B16, V1.B16, V1.B16
	VCNT   V1.B8, V2.B8
	VMOV   V1.H[0], R10 // which bytes of each half are quotes
	VMOV   V2.H[0], R11 // how many are

	AND  $0xFF, R10, R12
	ADD  R12<<4, DOUBLING, R12
	VLD1 (R12), [V1.B16]
	VTBL V1.B16, [V0.B16], V1.B16
	VST1 [V1.B16], (OUT)
	ADD  R11.UXTB, OUT, OUT

	LSR   $8, R10, R12
	ADD   R12<<4, DOUBLING, R12
	VLD1  (R12), [V1.B16]
	VEXT  $8, V0.B16, V0.B16, V0.B16
	VTBL  V1.B16, [V0.B16], V1.B16
	FMOVQ F1, 8(OUT)
	ADD   R11>>8, OUT, OUT

	ADD  R13, OUT
	SUBS $16, SIZE
	BGT  quoted

	MOVB.P R15, 1(OUT)
	B      next
