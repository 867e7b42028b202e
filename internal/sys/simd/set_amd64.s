//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func copyUntil(s *Set, dst *byte, text []byte) int
TEXT ·copyUntil(SB), NOSPLIT, $0-48
	MOVQ      s+0(FP), BX
	MOVQ      dst+8(FP), DI
	MOVQ      text_base+16(FP), SI
	MOVQ      text_len+24(FP), CX
	VMOVDQU64 Set_members(BX), Z16
	XORL      DX, DX               // bytes copied

whole:
	CMPQ      CX, $64
	JLT       tail
	VMOVDQU64 (SI)(DX*1), Z17
	VMOVDQU64 Z17, (DI)(DX*1)
	VPERMB    Z16, Z17, Z18
	VPCMPEQB  Z17, Z18, K1
	KORTESTQ  K1, K1
	JNZ       found
	ADDQ      $64, DX
	SUBQ      $64, CX
	JMP       whole

tail:
	TESTQ      CX, CX
	JZ         done
	MOVQ       $-1, AX
	BZHIQ      CX, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (SI)(DX*1), K1, Z17
	VMOVDQU64  Z17, (DI)(DX*1)
	VPERMB     Z16, Z17, Z18
	VPCMPEQB   Z17, Z18, K1, K1
	KORTESTQ   K1, K1
	JZ         done

found:
	KMOVQ  K1, CX
	TZCNTQ CX, CX

done:
	ADDQ CX, DX
	MOVQ DX, ret+40(FP)
	RET
