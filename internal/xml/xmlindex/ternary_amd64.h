// Truth tables for VPTERNLOGD $table, c, b, a, which writes to a.
#define A_AND_B_AND_C   0x80
#define A_OR_B_AND_C    0xA8 // (a | b) & c
#define OR_B_XOR_C      0xF6 // a | (b ^ c)
#define OR_B_AND_C      0xF8 // a | (b & c)
