//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "splat_amd64.h"
#include "field_amd64.h"

// Both kernels keep:
//	BX  f                   SI   the cell's slice header
//	DI  the end of dst      R10  the last safe value of DI + 2*R9
//	DX  the delimiter       R11  cells left
//	R8  the cell's bytes    R9   its length
// An empty cell may be nil, so AVX2 then points R8 at f.

// START_CELLS fills DI, R10, SI, R11 and DX.
#define START_CELLS \
	MOVQ    dst_base+8(FP), DI;               \
	MOVQ    dst_cap+24(FP), R10;               \
	LEAQ    -const_fieldSlack(DI)(R10*1), R10; \
	ADDQ    dst_len+16(FP), DI;                \
	MOVQ    cells_base+32(FP), SI;             \
	MOVQ    cells_len+40(FP), R11;             \
	MOVBLZX Encoder_delimiter(BX), DX

// CLASSES32 turns the bytes in Y0 into their classes.
#define CLASSES32 \
	VPSRLW  $4, Y0, Y1;  \
	VPAND   Y14, Y1, Y1; \
	VPSHUFB Y1, Y12, Y1; \
	VPSHUFB Y0, Y13, Y0; \
	VPAND   Y1, Y0, Y0

// DOUBLE8 writes the eight bytes at offset at, doubling those marked in the low
// byte of AX, and moves DI past the extra ones. It overwrites CX.
#define DOUBLE8(at) \
	MOVBLZX AX, CX;            \
	SHRL    $8, AX;            \
	SHLL    $4, CX;            \
	VMOVQ   at(R8), X0;        \
	VPSHUFB (R12)(CX*1), X0, X0; \
	VMOVDQU X0, at(DI);        \
	POPCNTL CX, CX;            \
	ADDQ    CX, DI

// func copyFields(f *Encoder, dst []byte, cells [][]byte) (length, done int)
TEXT ·copyFields(SB), NOSPLIT, $0-72
	MOVQ f+0(FP), BX
	CMPB Encoder_kernel(BX), $const_avx512
	JNE  avx2
	JMP  ·copyFieldsAVX512(SB)

avx2:
	START_CELLS
	SPLAT(0x0F, X14, Y14) // the low nibble, which is also quoteClasses
	VBROADCASTI128 Encoder_lowNibble(BX), Y13
	VBROADCASTI128 Encoder_highNibble(BX), Y12
	VPBROADCASTB   Encoder_forced(BX), Y11
	LEAQ           ·tables+(kernelTables_keep+const_vectorSize)(SB), R14
	TESTQ          R11, R11
	JZ             done

	PCALIGN $32

cell:
	MOVQ    (SI), R8
	MOVQ    8(SI), R9
	LEAQ    (DI)(R9*2), AX
	CMPQ    AX, R10
	JGT     done
	LEAQ    -1(R8)(R9*1), AX
	TESTQ   R9, R9
	CMOVQEQ BX, R8
	CMOVQEQ R9, AX
	ANDL    $(const_pageSize-1), AX
	CMPL    AX, $(const_pageSize-const_vectorSize)
	JHI     done

	XORL    CX, CX  // bytes copied
	VMOVDQA Y11, Y2 // the cell's classes
	CMPQ    R9, $const_vectorSize
	JHI     long

tail:
	VMOVDQU (R8)(CX*1), Y0
	VMOVDQU Y0, (DI)(CX*1)
	SUBQ    R9, CX
	VPAND   (R14)(CX*1), Y0, Y0
	CLASSES32
	VPOR    Y0, Y2, Y2

	MOVBLZX      (R8), AX
	VPBROADCASTB Encoder_watched(BX)(AX*1), Y1
	VPTEST       Y1, Y2
	JNZ          special

bare:
	MOVB DX, (DI)(R9*1)
	LEAQ 1(DI)(R9*1), DI

next:
	ADDQ $SLICE_SIZE, SI
	DECQ R11
	JNZ  cell

done:
	SUBQ dst_base+8(FP), DI
	MOVQ DI, length+56(FP)
	MOVQ cells_len+40(FP), AX
	SUBQ R11, AX
	MOVQ AX, done+64(FP)
	VZEROUPPER
	RET

long:
	LEAQ -const_vectorSize(R9), AX

whole:
	VMOVDQU (R8)(CX*1), Y0
	VMOVDQU Y0, (DI)(CX*1)
	CLASSES32
	VPOR    Y0, Y2, Y2
	ADDQ    $const_vectorSize, CX
	CMPQ    CX, AX
	JLT     whole
	JMP     tail

special:
	VPAND  Y1, Y2, Y2
	VPTEST Y2, Y14 // carries if Y2 has no class outside quoteClasses
	JCC    done
	SPLAT('"', X3, Y3)
	LEAQ   ·tables+kernelTables_doubling(SB), R12
	MOVB   $'"', (DI)
	INCQ   DI

quoted:
	MOVL      $const_vectorSize, R13
	CMPQ      R9, R13
	CMOVQLT   R9, R13
	VPCMPEQB  (R8), Y3, Y0
	VPMOVMSKB Y0, AX
	BZHIL     R13, AX, AX
	DOUBLE8(0)
	DOUBLE8(8)
	DOUBLE8(16)
	DOUBLE8(24)
	ADDQ      R13, DI
	ADDQ      $const_vectorSize, R8
	SUBQ      $const_vectorSize, R9
	JGT       quoted

	MOVB $'"', (DI)
	MOVB DX, 1(DI)
	ADDQ $2, DI
	JMP  next

// func copyFieldsAVX512(f *Encoder, dst []byte, cells [][]byte) (length, done int)
TEXT ·copyFieldsAVX512(SB), NOSPLIT, $0-72
	MOVQ  f+0(FP), BX
	START_CELLS
	START_FIELDS
	TESTQ R11, R11
	JZ    refused

	PCALIGN $32

cell:
	MOVQ  8(SI), R9
	LEAQ  (DI)(R9*2), AX
	CMPQ  AX, R10
	JGT   refused
	MOVQ  (SI), R8
	TESTQ R9, R9
	JZ    empty

	COPY_SHORT_FIELD

written:
	MOVB DX, (DI)
	INCQ DI
	ADDQ $SLICE_SIZE, SI
	DECQ R11
	JNZ  cell

refused:
	SUBQ dst_base+8(FP), DI
	MOVQ DI, length+56(FP)
	MOVQ cells_len+40(FP), AX
	SUBQ R11, AX
	MOVQ AX, done+64(FP)
	VZEROUPPER
	RET

empty:
	CMPB Encoder_forced(BX), $0
	JEQ  written
	MOVW $('"'<<8|'"'), (DI)
	ADDQ $2, DI
	JMP  written

	COPY_OTHER_FIELD
