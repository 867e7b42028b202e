//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(word, x, y) \
	MOVL         $word, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTD x, y

// func copyStrings(dst []byte, fields []field, cells [][]byte) (length, done int)
TEXT ·copyStrings(SB), NOSPLIT, $0-88
	MOVQ dst_base+0(FP), R12
	MOVQ dst_len+8(FP), DI
	ADDQ R12, DI                 // the end of the fields written
	ADDQ dst_cap+16(FP), R12     // the end of dst's room
	MOVQ fields_base+24(FP), R10
	MOVQ cells_base+48(FP), R11
	XORL R13, R13                // cells done
	SPLAT(0x22222222, X1, Y1)    // a double quote
	SPLAT(0x5c5c5c5c, X2, Y2)    // a backslash
	SPLAT(0x1f1f1f1f, X3, Y3)    // the last control character

field:
	CMPQ R13, cells_len+56(FP)
	JEQ  done
	CMPB field_inKernel(R10), $0
	JEQ  done
	MOVQ field_key(R10), SI
	MOVQ field_key+8(R10), BX
	MOVQ (R11), R8
	MOVQ 8(R11), R9
	LEAQ (DI)(BX*1), DX          // where the value starts
	LEAQ (const_vectorSize+2)(DX)(R9*1), AX
	CMPQ AX, R12
	JHI  done
	XORL CX, CX

key:
	VMOVDQU (SI)(CX*1), Y0
	VMOVDQU Y0, (DI)(CX*1)
	ADDQ    $const_vectorSize, CX
	CMPQ    CX, BX
	JLO     key

	TESTQ R9, R9
	JEQ   empty
	LEAQ  -1(R8)(R9*1), AX
	ANDL  $(const_pageSize-1), AX
	CMPL  AX, $(const_pageSize-const_vectorSize)
	JHI   done
	MOVB  $0x22, (DX)
	INCQ  DX

text:
	VMOVDQU   (R8), Y0
	VMOVDQU   Y0, (DX)
	VPCMPEQB  Y0, Y1, Y4
	VPCMPEQB  Y0, Y2, Y5
	VPMINUB   Y0, Y3, Y6
	VPCMPEQB  Y0, Y6, Y6
	VPOR      Y4, Y5, Y4
	VPOR      Y4, Y6, Y4
	VPMOVMSKB Y4, AX
	CMPQ      R9, $const_vectorSize
	JLS       tail
	TESTL     AX, AX
	JNE       done
	ADDQ      $const_vectorSize, R8
	ADDQ      $const_vectorSize, DX
	SUBQ      $const_vectorSize, R9
	JMP       text

tail:
	BZHIL R9, AX, AX
	JNE   done
	MOVB  $0x22, (DX)(R9*1)
	LEAQ  1(DX)(R9*1), DI

next:
	ADDQ $field__size, R10
	ADDQ $24, R11
	INCQ R13
	JMP  field

empty:
	MOVL  $0x6c6c756e, (DX) // null
	LEAQ  4(DX), DI
	TESTQ R8, R8
	JEQ   next
	MOVW  $0x2222, (DX)
	LEAQ  2(DX), DI
	JMP   next

done:
	VZEROUPPER
	SUBQ dst_base+0(FP), DI
	MOVQ DI, length+72(FP)
	MOVQ R13, done+80(FP)
	RET
