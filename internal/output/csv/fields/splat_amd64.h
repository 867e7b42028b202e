// SPLAT fills y, whose low half is x, with a byte. It overwrites AX.
#define SPLAT(value, x, y) \
	MOVL         $(value), AX; \
	VMOVD        AX, x;        \
	VPBROADCASTB x, y

// SPLAT512 is SPLAT for AVX-512, which broadcasts straight from AX.
#define SPLAT512(value, z) \
	MOVL         $(value), AX; \
	VPBROADCASTB AX, z
