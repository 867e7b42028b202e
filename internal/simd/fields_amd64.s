//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "splat_amd64.h"

// Both kernels keep:
//	BX  f                   SI   the cell's slice header
//	DI  the end of dst      R10  the last safe value of DI + 2*R9
//	DX  the delimiter       R11  cells left
//	R8  the cell's bytes    R9   its length
// An empty cell may be nil, so R8 then points at f.

#define SLICE_SIZE 24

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

// func copyFields(f *Fields, suspectStart *[256]bool, dst []byte, cells [][]byte) (length, done int)
TEXT ·copyFields(SB), NOSPLIT, $0-80
	MOVQ f+0(FP), BX
	CMPB Fields_kernel(BX), $const_avx512
	JNE  avx2
	JMP  ·copyFieldsAVX512(SB)

avx2:
	MOVQ           dst_base+16(FP), DI
	MOVQ           dst_cap+32(FP), R10
	LEAQ           -const_fieldSlack(DI)(R10*1), R10
	ADDQ           dst_len+24(FP), DI
	MOVQ           cells_base+40(FP), SI
	MOVQ           cells_len+48(FP), R11
	MOVBLZX        Fields_delimiter(BX), DX
	SPLAT(0x0F, X14, Y14) // the low nibble, which is also quoteClasses
	VBROADCASTI128 Fields_lowNibble(BX), Y13
	VBROADCASTI128 Fields_highNibble(BX), Y12
	VPBROADCASTB   Fields_forced(BX), Y11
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
	VPTEST  Y2, Y2
	JNZ     special

bare:
	MOVB DX, (DI)(R9*1)
	LEAQ 1(DI)(R9*1), DI

next:
	ADDQ $SLICE_SIZE, SI
	DECQ R11
	JNZ  cell

done:
	SUBQ dst_base+16(FP), DI
	MOVQ DI, length+64(FP)
	MOVQ cells_len+48(FP), AX
	SUBQ R11, AX
	MOVQ AX, done+72(FP)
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
	MOVBLZX (R8), AX
	MOVQ    suspectStart+8(FP), CX
	CMPB    (CX)(AX*1), $0
	JEQ     trusted
	VPTEST  Y2, Y14 // carries if Y2 has no class outside quoteClasses
	JCC     done

trusted:
	VPTEST Y2, Y14
	JZ     bare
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

// CLASSES64 adds the classes of the bytes in Z0 to Z2.
#define CLASSES64 \
	VPSRLW     $4, Z0, Z1;  \
	VPANDD     Z14, Z1, Z1; \
	VPSHUFB    Z1, Z12, Z1; \
	VPSHUFB    Z0, Z13, Z0; \
	VPTERNLOGD $0xF8, Z1, Z0, Z2

// DOUBLE32 writes the bytes that Z0 holds as words, and counts them in AX. It
// puts a quote after every byte, then squeezes out those that follow no quote.
#define DOUBLE32 \
	VPSLLW        $8, Z0, Z1; \
	VPCMPEQB      Z3, Z1, K2; \
	VPORD         Z3, Z0, Z0; \
	VPCOMPRESSB   Z0, K2, Z0; \
	VMOVDQU64     Z0, (DI);   \
	KMOVQ         K2, AX;     \
	POPCNTQ       AX, AX

// func copyFieldsAVX512(f *Fields, suspectStart *[256]bool, dst []byte, cells [][]byte) (length, done int)
TEXT ·copyFieldsAVX512(SB), NOSPLIT, $0-80
	MOVQ            f+0(FP), BX
	MOVQ            dst_base+16(FP), DI
	MOVQ            dst_cap+32(FP), R10
	LEAQ            -const_fieldSlack(DI)(R10*1), R10
	ADDQ            dst_len+24(FP), DI
	MOVQ            cells_base+40(FP), SI
	MOVQ            cells_len+48(FP), R11
	MOVBLZX         Fields_delimiter(BX), DX
	SPLAT512(0x0F, Z14) // the low nibble, which is also quoteClasses
	VBROADCASTI32X4 Fields_lowNibble(BX), Z13
	VBROADCASTI32X4 Fields_highNibble(BX), Z12
	VPBROADCASTB    Fields_forced(BX), Z11
	MOVQ            $-1, R12
	TESTQ           R11, R11
	JZ              done

	PCALIGN $32

cell:
	MOVQ  8(SI), R9
	LEAQ  (DI)(R9*2), AX
	CMPQ  AX, R10
	JGT   done
	MOVQ  (SI), R8
	LEAQ  -1(R9), AX
	CMPQ  AX, $64
	JCC   emptyOrLong

short:
	VMOVDQA64  Z11, Z2 // the cell's classes
	BZHIQ      R9, R12, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (R8), K1, Z0
	VMOVDQU64  Z0, (DI)

last:
	CLASSES64
	VPTESTMB Z2, Z2, K1
	KORTESTQ K1, K1
	JNZ      special

bare:
	MOVB DX, (DI)(R9*1)
	LEAQ 1(DI)(R9*1), DI

next:
	ADDQ $SLICE_SIZE, SI
	DECQ R11
	JNZ  cell

done:
	SUBQ dst_base+16(FP), DI
	MOVQ DI, length+64(FP)
	MOVQ cells_len+48(FP), AX
	SUBQ R11, AX
	MOVQ AX, done+72(FP)
	VZEROUPPER
	RET

emptyOrLong:
	TESTQ R9, R9
	JNZ   long
	CMPB  Fields_forced(BX), $0
	JEQ   bare
	MOVQ  BX, R8 // a masked load from nil is safe, but slow
	JMP   short

long:
	VMOVDQA64 Z11, Z2
	XORL      CX, CX
	LEAQ      -64(R9), AX

whole:
	VMOVDQU64 (R8)(CX*1), Z0
	VMOVDQU64 Z0, (DI)(CX*1)
	CLASSES64
	ADDQ      $64, CX
	CMPQ      CX, AX
	JLT       whole

	// The last vector overlaps the one before.
	VMOVDQU64 (R8)(AX*1), Z0
	VMOVDQU64 Z0, (DI)(AX*1)
	JMP       last

special:
	MOVBLZX  (R8), AX
	MOVQ     suspectStart+8(FP), CX
	CMPB     (CX)(AX*1), $0
	JEQ      trusted
	VPCMPUB  $6, Z14, Z2, K1 // greater, so it holds one of markClasses
	KORTESTQ K1, K1
	JNZ      done

trusted:
	VPTESTMB     Z14, Z2, K1
	KORTESTQ     K1, K1
	JZ           bare
	MOVL         $('"'<<8), AX
	VPBROADCASTW AX, Z3
	MOVB         $'"', (DI)
	INCQ         DI
	CMPQ         R9, $32
	JLS          quotedTail

quoted:
	VPMOVZXBW (R8), Z0
	DOUBLE32
	ADDQ      AX, DI
	ADDQ      $32, R8
	SUBQ      $32, R9
	CMPQ      R9, $32
	JHI       quoted

quotedTail:
	BZHIQ      R9, R12, AX
	KMOVD      AX, K1
	VMOVDQU8.Z (R8), K1, Y0
	VPMOVZXBW  Y0, Z0
	DOUBLE32
	ADDQ       R9, AX
	MOVB       $'"', -32(DI)(AX*1)
	MOVB       DX, -31(DI)(AX*1)
	LEAQ       -30(DI)(AX*1), DI
	JMP        next
