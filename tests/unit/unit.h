/* unit.h - cmocka, and an arena for each test. */
#ifndef ADR_UNIT_UNIT_H
#define ADR_UNIT_UNIT_H
#include "base/arena.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static inline int make_arena(void **state)
{
    *state = calloc(1, sizeof(struct adr_arena));
    return *state ? 0 : -1;
}

static inline int free_arena(void **state)
{
    adr_arena_release(*state);
    free(*state);
    return 0;
}

/* The test's *state is its arena. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, make_arena, free_arena)

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double got = (actual);                                                                     \
        if (!(fabs(got - (expected)) <= (tolerance)))                                              \
            fail_msg("%s is %.9g, not %.9g", #actual, got, (double)(expected));                    \
    } while (0)

#define assert_text(str, expected) assert_string_equal(adr_arena_copy(*state, str).data, expected)

#endif
