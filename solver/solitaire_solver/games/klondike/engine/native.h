/* Everything that depends on the compiler or the operating system. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ACES UINT64_C(0x0001000100010001)
#define KINGS (ACES << 12)
#define DECK (ACES * 0x1FFF)
#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

/* For each draw, number of cards already counted and byte of places: the places on which a draw ends. */
static uint8_t DRAW_ENDS[25][17][256];

static inline uint64_t bit(int index) { return UINT64_C(1) << index; }

/* POPCNT is in every x86-64 processor since 2008; nothing newer is assumed. */
#ifdef _MSC_VER
#include <intrin.h>
static inline int lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
#ifdef _M_ARM64
static inline int count(uint64_t x) { return (int)_CountOneBits64(x); }
static inline void prefetch(const void *address) { __prefetch(address); }
#else
static inline int count(uint64_t x) { return (int)__popcnt64(x); }
static inline void prefetch(const void *address) { _mm_prefetch((const char *)address, _MM_HINT_T0); }
#endif
#else
static inline int lowest(uint64_t x) { return __builtin_ctzll(x); }
static inline int highest(uint64_t x) { return 63 - __builtin_clzll(x); }
static inline void prefetch(const void *address) { __builtin_prefetch(address); }
#if defined(__x86_64__) && defined(__clang__) /* which has no pragma for the rest of a file */
static inline int count(uint64_t x) { __asm__("popcnt %0, %0" : "+r"(x) : : "cc"); return (int)x; }
#else
#ifdef __x86_64__
#pragma GCC target("popcnt")
#endif
static inline int count(uint64_t x) { return __builtin_popcountll(x); }
#endif
#endif

#ifdef __linux__
/* A large table gets huge pages, or it would miss the TLB at every probe. */
#include <sys/mman.h>
#define LARGE (1 << 21)
static inline void *allocate_zeroed(uint64_t bytes) {
  if (bytes > SIZE_MAX) return NULL;
  if (bytes < LARGE) return calloc(bytes, 1);
  void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return NULL;
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}
static inline void release(void *block, size_t bytes) {
  if (bytes < LARGE || !block) free(block);
  else munmap(block, bytes);
}
#else
/* In a browser, size_t has 32 bits. */
static inline void *allocate_zeroed(uint64_t bytes) { return bytes > SIZE_MAX ? NULL : calloc(bytes, 1); }
static inline void release(void *block, size_t bytes) { free(block); }
#endif

#ifdef MREMAP_MAYMOVE
#define COPIES_TO_GROW 0
#else
#define COPIES_TO_GROW 1
#endif

/* Unlike realloc, it gives zeros, and touches no page of them. On failure the block is as it was. */
static inline void *reallocate_zeroed(void *block, uint64_t bytes, uint64_t new_bytes) {
  void *grown;
#if !COPIES_TO_GROW
  if (bytes >= LARGE && new_bytes <= SIZE_MAX) {
    grown = mremap(block, bytes, new_bytes, MREMAP_MAYMOVE);
    return grown == MAP_FAILED ? NULL : grown;
  }
#endif
  grown = allocate_zeroed(new_bytes);
  if (grown && block) {
    memcpy(grown, block, bytes);
    release(block, bytes);
  }
  return grown;
}
