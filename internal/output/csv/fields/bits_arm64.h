// NEON cannot gather one bit from each byte. Instead the kernels AND a
// comparison with these weights and add up each run of eight bytes.
#define BIT_WEIGHTS $0x8040201008040201
