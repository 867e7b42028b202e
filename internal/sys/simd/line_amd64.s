//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "splat_amd64.h"
#include "ternary_amd64.h"
#include "field_amd64.h"

// The bits of a space, a tab, an LF and a CR.
#define SPACES 0x100002600

// UNLESS_SPACE jumps to the label unless the byte is white space.
#define UNLESS_SPACE(byte, label) \
	MOVBLZX byte, AX; \
	CMPL    AX, $' '; \
	JHI     label;    \
	MOVQ    $SPACES, CX; \
	BTQ     AX, CX;   \
	JCC     label

// appendLine keeps:
//	SI  the step         R11  the end of the steps
//	DX  the record       R13  the areas
//	DI  the end of dst   R10  the last safe value of DI + 2*R9
//	R8  the value        R9   its length
//	R14 the doubts       Z10  delimiters
//
// func appendLine(l *Line, dst []byte, record *Span, areas *Areas, cells *[]byte) (length int, doubts uint64)
TEXT ·appendLine(SB), NOSPLIT, $0-72
	MOVQ         l+0(FP), CX
	MOVQ         Line_fields(CX), BX
	MOVQ         Line_steps(CX), SI
	IMUL3Q       $lineStep__size, Line_steps+8(CX), R11
	ADDQ         SI, R11
	MOVQ         dst_base+8(FP), DI
	MOVQ         dst_cap+24(FP), R10
	ADDQ         DI, R10
	SUBQ         Line_slack(CX), R10
	ADDQ         dst_len+16(FP), DI
	MOVQ         record+32(FP), DX
	MOVQ         areas+40(FP), R13
	XORL         R14, R14
	START_FIELDS
	VPBROADCASTB Fields_delimiter(BX), Z10
	VMOVDQU64    ·pairOrder(SB), Z9

	PCALIGN $32

step:
	MOVL  lineStep_offset(SI), AX
	TESTB $const_stepFromCell, lineStep_flags(SI)
	JNZ   cell
	MOVL  Span_Flags(DX)(AX*1), CX
	MOVL  Span_From(DX)(AX*1), R8
	MOVL  Span_To(DX)(AX*1), R9
	SUBL  R8, R9
	JZ    empty
	SHRL  $const_AreaShift, CX
	ANDL  $3, CX
	LEAL  (CX)(CX*2), CX
	ADDQ  (R13)(CX*8), R8
	MOVQ  lineStep_stencils(SI), CX
	TESTQ CX, CX
	JZ    text

	CMPL       R9, $const_MaxStencil
	JHI        refused
	BZHIL      R9, R12, AX
	KMOVD      AX, K1
	VMOVDQU8.Z (R8), K1, Y0
	VMOVDQU    Y0, (DI)
	ADDQ       R9, DI
	VPERMB     Z0, Z9, Z0
	MOVQ       (CX)(R9*8), CX

stencil:
	TESTQ    CX, CX
	JZ       doubted
	VPSUBW   stencil_low(CX), Z0, Z1
	VPCMPUW  $6, stencil_width(CX), Z1, K1
	MOVQ     stencil_next(CX), CX
	KORTESTD K1, K1
	JNZ      stencil

delimiters:
	MOVBLZX   lineStep_delimiters(SI), AX
	VMOVDQU64 Z10, (DI)
	ADDQ      AX, DI
	ADDQ      $lineStep__size, SI
	CMPQ      SI, R11
	JNE       step

	MOVQ l+0(FP), CX
	MOVW Line_end(CX), AX
	MOVW AX, -1(DI)
	ADDQ Line_endLen(CX), DI
	SUBQ dst_base+8(FP), DI
	DECQ DI
	MOVQ DI, length+56(FP)
	MOVQ R14, doubts+64(FP)
	VZEROUPPER
	RET

doubted:
	MOVBLZX lineStep_doubt(SI), AX
	BTSQ    AX, R14
	JMP     delimiters

cell:
	ADDQ  cells+48(FP), AX
	MOVQ  (AX), R8
	MOVQ  8(AX), R9
	TESTQ R9, R9
	JZ    delimiters
	JMP   field

text:
	CMPB (R8), $' '
	JLS  padded
	CMPB -1(R8)(R9*1), $' '
	JLS  padded

field:
	LEAQ (DI)(R9*2), AX
	CMPQ AX, R10
	JGT  refused
	COPY_SHORT_FIELD

written:
	JMP delimiters

	COPY_OTHER_FIELD

padded:
	TESTB $const_stepTrims, lineStep_flags(SI)
	JZ    field

trimEnd:
	UNLESS_SPACE(-1(R8)(R9*1), trimStart)
	DECQ R9
	JNZ  trimEnd

empty:
	TESTB $const_stepRefusesEmpty, lineStep_flags(SI)
	JZ    delimiters

refused:
	MOVQ $0, length+56(FP)
	MOVQ $0, doubts+64(FP)
	VZEROUPPER
	RET

trimStart:
	UNLESS_SPACE((R8), field)
	INCQ R8
	DECQ R9
	JMP  trimStart
