/* hash.h - 64-bit hashes and random numbers. Model files and made ids depend on these values. */
#ifndef ADR_BASE_HASH_H
#define ADR_BASE_HASH_H
#include "base/str.h"

#include <stdint.h>

#define ADR_HASH_START UINT64_C(0xcbf29ce484222325)

/* FNV-1a, because it continues: the hash of "brain" and then "zaps" is that of "brainzaps". */
static inline uint64_t adr_hash_byte(uint64_t hash, char byte)
{
    return (hash ^ (unsigned char)byte) * UINT64_C(0x100000001b3);
}

static inline uint64_t adr_hash_more(uint64_t hash, struct adr_str bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        hash = adr_hash_byte(hash, bytes.data[i]);
    return hash;
}

static inline uint64_t adr_hash(struct adr_str bytes)
{
    return adr_hash_more(ADR_HASH_START, bytes);
}

/* That of the text with its ASCII letters in lower case. */
static inline uint64_t adr_hash_folded(struct adr_str text)
{
    uint64_t hash = ADR_HASH_START;

    for (size_t i = 0; i < text.size; i++)
        hash = adr_hash_byte(hash, adr_lower(text.data[i]));
    return hash;
}

/* Spreads a hash over all its bits (the SplitMix64 finaliser). */
static inline uint64_t adr_hash_mix(uint64_t hash)
{
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

/* The hash of an ordered pair. */
static inline uint64_t adr_hash_pair(uint64_t first, uint64_t second)
{
    return adr_hash_mix(first + UINT64_C(0x9e3779b97f4a7c15)) ^ second;
}

/* STATE starts as the seed. */
static inline uint64_t adr_random(uint64_t *state)
{
    return adr_hash_mix(*state += UINT64_C(0x9e3779b97f4a7c15));
}

/* In [0, 1). */
static inline double adr_random_unit(uint64_t *state)
{
    return (double)(adr_random(state) >> 11) * 0x1p-53;
}

/* 0 to COUNT - 1, in random order. */
static inline void adr_random_order(size_t *order, size_t count, uint64_t *state)
{
    for (size_t i = 0; i < count; i++) {
        size_t other = adr_random(state) % (i + 1);

        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
}

#endif
