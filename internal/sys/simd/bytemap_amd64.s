//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// mapBytes takes 64 bytes per step:
//	SI  text    CX  how much of it is left
//	DI  dst     R9  whether the last byte of the step before was the squeezed one
//
// func mapBytes(m *ByteMap, dst *byte, text []byte) int
TEXT ·mapBytes(SB), NOSPLIT, $0-48
	MOVQ         m+0(FP), BX
	MOVQ         dst+8(FP), DI
	MOVQ         text_base+16(FP), SI
	MOVQ         text_len+24(FP), CX
	TESTQ        CX, CX
	JZ           done                      // a masked load from nil is safe, but slow
	VMOVDQU64    ByteMap_to(BX), Z16
	VPBROADCASTB ByteMap_squeezed(BX), Z17
	XORL         R9, R9

step:
	MOVQ $-1, R8 // the bytes that are kept
	CMPQ CX, $64
	JGE  whole
	BZHIQ CX, R8, R8

whole:
	KMOVQ      R8, K1
	VMOVDQU8.Z (SI), K1, Z18
	VPMOVB2M   Z18, K1
	KNOTQ      K1, K1                     // the ASCII ones
	VPERMI2B   ByteMap_to+64(BX), Z16, K1, Z18
	CMPB       ByteMap_shortens(BX), $0
	JEQ        kept

	VPMOVB2M   Z18, K2
	KANDQ      K1, K2, K2                 // those that became Drop
	VPCMPEQB   Z18, Z17, K1, K1
	KMOVQ      K2, DX
	KMOVQ      K1, AX
	LEAQ       (R9)(AX*2), R9
	ANDQ       AX, R9
	ORQ        R9, DX
	ANDNQ      R8, DX, R8
	SHRQ       $63, AX
	MOVQ       AX, R9

	KMOVQ       R8, K1
	VPCOMPRESSB Z18, K1, Z18

kept:
	VMOVDQU64   Z18, (DI)
	POPCNTQ     R8, R8
	ADDQ        R8, DI
	ADDQ        $64, SI
	SUBQ        $64, CX
	JGT         step

done:
	SUBQ dst+8(FP), DI
	MOVQ DI, ret+40(FP)
	RET
