// These macros write one CSV field with AVX-512, without its delimiter.
//	BX  the Encoder   R8  the cell's bytes    R9  its length, which is not 0
//	DI  where to write, and then the field's end
// A kernel puts COPY_SHORT_FIELD just before its label "written", and COPY_OTHER_FIELD
// out of the way. A suspect goes to its label "refused" with DI unchanged. They
// overwrite AX, CX, R8, R9, Z0 to Z4, K1 and K2.

#define SLICE_SIZE 24
#define OR_B_AND_C 0xF8 // the truth table of a | (b & c) for VPTERNLOGD

// START_FIELDS fills R12 and Z11 to Z14. The low nibble in Z14 is also quoteClasses.
#define START_FIELDS \
	SPLAT512(0x0F, Z14);                        \
	VBROADCASTI32X4 Encoder_lowNibble(BX), Z13;  \
	VBROADCASTI32X4 Encoder_highNibble(BX), Z12; \
	VPBROADCASTB    Encoder_forced(BX), Z11;     \
	MOVQ            $-1, R12

// CLASSES64 adds the classes of the bytes in Z0 to Z2.
#define CLASSES64 \
	VPSRLW     $4, Z0, Z1;  \
	VPANDD     Z14, Z1, Z1; \
	VPSHUFB    Z1, Z12, Z1; \
	VPSHUFB    Z0, Z13, Z0; \
	VPTERNLOGD $OR_B_AND_C, Z1, Z0, Z2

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

// COPY_SHORT_FIELD gathers the cell's classes in Z2, and those that matter in Z3.
#define COPY_SHORT_FIELD \
	MOVBLZX    (R8), CX; \
	VPBROADCASTB Encoder_watched(BX)(CX*1), Z3; \
	VMOVDQA64  Z11, Z2; \
	CMPQ       R9, $64; \
	JHI        long; \
	BZHIQ      R9, R12, AX; \
	KMOVQ      AX, K1; \
	VMOVDQU8.Z (R8), K1, Z0; \
	VMOVDQU64  Z0, (DI); \
last: \
	CLASSES64; \
	VPTESTMB Z3, Z2, K1; \
	KORTESTQ K1, K1; \
	JNZ      special; \
bare: \
	ADDQ R9, DI

#define COPY_OTHER_FIELD \
long: \
	/* Only in a possible suspect does anything matter after the first call for quotes. */ \
	MOVBLZX      Encoder_watched(BX)(CX*1), AX; \
	XORL         CX, CX; \
	CMPL         AX, $const_quoteClasses; \
	CMOVLNE      CX, AX; \
	VPBROADCASTB AX, Z4; \
	LEAQ         -64(R9), AX; \
whole: \
	VMOVDQU64 (R8)(CX*1), Z0; \
	VMOVDQU64 Z0, (DI)(CX*1); \
	CLASSES64; \
	VPTESTMB  Z4, Z2, K1; \
	KORTESTQ  K1, K1; \
	JNZ       quotes; \
	ADDQ      $64, CX; \
	CMPQ      CX, AX; \
	JLT       whole; \
	/* The last vector overlaps the one before. */ \
	VMOVDQU64 (R8)(AX*1), Z0; \
	VMOVDQU64 Z0, (DI)(AX*1); \
	JMP       last; \
special: \
	VPANDD   Z3, Z2, Z2; \
	VPCMPUB  $6, Z14, Z2, K1; /* greater, so it holds one of markClasses */ \
	KORTESTQ K1, K1; \
	JNZ      refused; \
quotes: \
	MOVL         $('"'<<8), AX; \
	VPBROADCASTW AX, Z3; \
	MOVB         $'"', (DI); \
	INCQ         DI; \
	CMPQ         R9, $32; \
	JLS          quotedTail; \
quoted: \
	VPMOVZXBW (R8), Z0; \
	DOUBLE32; \
	ADDQ      AX, DI; \
	ADDQ      $32, R8; \
	SUBQ      $32, R9; \
	CMPQ      R9, $32; \
	JHI       quoted; \
quotedTail: \
	BZHIQ      R9, R12, AX; \
	KMOVD      AX, K1; \
	VMOVDQU8.Z (R8), K1, Y0; \
	VPMOVZXBW  Y0, Z0; \
	DOUBLE32; \
	ADDQ       R9, AX; \
	MOVB       $'"', -32(DI)(AX*1); \
	LEAQ       -31(DI)(AX*1), DI; \
	JMP        written
