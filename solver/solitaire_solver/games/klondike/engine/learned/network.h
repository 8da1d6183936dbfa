/* The network's arithmetic. Play uses whole numbers alone, so every machine gives the same advice.
   The loops are plain, for the compiler to vectorise: once for any processor, and on x86-64 again for AVX2. */
#include <stdint.h>

#ifndef WIDE
#define WIDE 128
#endif
enum { ROWS = 3584, NARROW = 32, BLOCK = 8, CURVE_STEPS = 256 };
/* One, in a row and in a later weight; the most that a card adds to a sum; and one, as a chance. */
enum { ROW_ONE = 512, WEIGHT_ONE = 2048, CEILING = 2 * ROW_ONE, CERTAIN = 1 << 20 };

/* Numbers of rows: a block for the whole position, two for each card of an ordered stock, one for each other card. */
typedef struct { uint16_t ordered, others, rows[BLOCK * (1 + 52 + 24)]; } Features;

typedef struct {
  int16_t rows[ROWS][WIDE], second[NARROW][2 * WIDE];
  int32_t bias[NARROW], last[NARROW], offset;
  int32_t curve[CURVE_STEPS + 1]; /* the chance, for log odds from -8 to 8 */
} Weights;

#if defined(__GNUC__) && defined(__x86_64__)
#define KERNEL static inline __attribute__((always_inline))
#define FOR_EACH_PROCESSOR(name, parameters, arguments) \
  __attribute__((target("avx2"))) static void name##_avx2 parameters { name##_plain arguments; } \
  static void name parameters { __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_plain arguments; }
#else
#define KERNEL static inline
#define FOR_EACH_PROCESSOR(name, parameters, arguments) static void name parameters { name##_plain arguments; }
#endif
#define EACH(i, n) for (int i = 0; i < (n); i++)

KERNEL void add_block(const Weights *w, const uint16_t *block, const int16_t *__restrict from, int16_t *__restrict to) {
  const int16_t *a = w->rows[block[0]], *b = w->rows[block[1]], *c = w->rows[block[2]], *d = w->rows[block[3]];
  const int16_t *e = w->rows[block[4]], *f = w->rows[block[5]], *g = w->rows[block[6]], *h = w->rows[block[7]];
  EACH(i, WIDE) to[i] = (int16_t)(from[i] + a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i]);
}

/* The first layer for one card. Gives the next card's blocks. */
KERNEL const uint16_t *card_layer(const Weights *w, const uint16_t *block, int ordered, const int16_t *whole, int16_t *card) {
  int16_t half[WIDE];
  if (ordered) add_block(w, block, whole, half), add_block(w, block + BLOCK, half, card);
  else add_block(w, block, whole, card);
  return block + BLOCK * (1 + ordered);
}

static const int16_t ZEROS[WIDE] = {0};

/* The first layer, summed over the ordered cards and over the others. 52 ceilings fit in 16 bits. */
KERNEL void pool_plain(const Weights *w, const Features *features, int16_t *__restrict pooled) {
  int16_t whole[WIDE], card[WIDE];
  const uint16_t *block = card_layer(w, features->rows, 0, ZEROS, whole);
  EACH(group, 2) {
    uint16_t sum[WIDE] = {0};
    EACH(n, group ? features->others : features->ordered) {
      block = card_layer(w, block, !group, whole, card);
      EACH(i, WIDE) {
        int16_t positive = card[i] > 0 ? card[i] : 0;
        sum[i] += positive < CEILING ? positive : CEILING;
      }
    }
    EACH(i, WIDE) pooled[group * WIDE + i] = sum[i] >> 3;
  }
}
FOR_EACH_PROCESSOR(pool, (const Weights *w, const Features *features, int16_t *pooled), (w, features, pooled))

KERNEL void rate_plain(const Weights *w, const Features *features, int *chance) {
  int16_t pooled[2 * WIDE];
  int64_t odds = 0;
  pool_plain(w, features, pooled);
  EACH(j, NARROW) {
    int32_t unit = w->bias[j];
    EACH(i, 2 * WIDE) unit += pooled[i] * w->second[j][i];
    odds += (int64_t)(unit > 0 ? unit : unit / 8) * w->last[j];
  }
  const int64_t one = ROW_ONE * WEIGHT_ONE, step = 16 * one / CURVE_STEPS;
  odds = odds / WEIGHT_ONE + w->offset + 8 * one;
  odds = odds < 0 ? 0 : odds < 16 * one ? odds : 16 * one - 1;
  const int32_t *near = w->curve + odds / step;
  *chance = (int)(near[0] + (near[1] - near[0]) * (odds % step) / step);
}
FOR_EACH_PROCESSOR(rate, (const Weights *w, const Features *features, int *chance), (w, features, chance))

KERNEL void add_to_rows(const uint16_t *block, int count, const float *__restrict slope, float *__restrict slopes) {
  EACH(n, count) EACH(i, WIDE) slopes[block[n] * WIDE + i] += slope[i];
}

/* For training: `pool` backwards, from the slopes of the loss in its sums to those in the rows. */
KERNEL void unpool_plain(const Weights *w, const Features *features, const float *__restrict pooled, float *__restrict slopes) {
  int16_t whole[WIDE], card[WIDE];
  float slope[WIDE], sum[WIDE] = {0};
  const uint16_t *block = card_layer(w, features->rows, 0, ZEROS, whole);
  EACH(group, 2) EACH(n, group ? features->others : features->ordered) {
    const uint16_t *next = card_layer(w, block, !group, whole, card);
    EACH(i, WIDE) sum[i] += slope[i] = pooled[group * WIDE + i] * (float)((card[i] > 0) & (card[i] < CEILING));
    add_to_rows(block, (int)(next - block), slope, slopes);
    block = next;
  }
  add_to_rows(features->rows, BLOCK, sum, slopes);
}
FOR_EACH_PROCESSOR(unpool, (const Weights *w, const Features *features, const float *pooled, float *slopes), (w, features, pooled, slopes))
