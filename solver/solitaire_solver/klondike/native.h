/* Everything that depends on the compiler or the operating system. */
#include <stdint.h>
#include <stdlib.h>

#define ACES UINT64_C(0x0001000100010001)
#define KINGS (ACES << 12)
#define DECK (ACES * 0x1FFF)
#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

/* For each draw, number of cards already counted and byte of places: the places on which a draw ends. */
static uint8_t DRAW_ENDS[25][17][256];

static inline uint64_t bit(int index) { return UINT64_C(1) << index; }

#ifdef _MSC_VER
#include <intrin.h>
static inline int count(uint64_t x) { return (int)__popcnt64(x); }
static inline int lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
static inline int highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return (int)i; }
static inline void prefetch(const void *address) { (void)address; }
#else
static inline int count(uint64_t x) { return __builtin_popcountll(x); }
static inline int lowest(uint64_t x) { return __builtin_ctzll(x); }
static inline int highest(uint64_t x) { return 63 - __builtin_clzll(x); }
static inline void prefetch(const void *address) { __builtin_prefetch(address); }
#endif

#ifdef __linux__
/* A large table gets huge pages, or it would miss the TLB at every probe. */
#include <sys/mman.h>
#define LARGE (1 << 21)
static inline void *allocate_zeroed(size_t bytes) {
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
static inline void *allocate_zeroed(size_t bytes) { return calloc(bytes, 1); }
static inline void release(void *block, size_t bytes) { free(block); }
#endif
