#include "unit.h"

#include "model/table.h"

static struct adr_buffer sample_model(struct adr_arena *arena)
{
    struct adr_buffer bytes = {.arena = arena};

    adr_model_begin(&bytes, "sample", ADR_STR("{\"posts\":3}"));
    adr_model_add(&bytes, "numbers", (const uint32_t[]){4, 5, 6}, 12);
    adr_model_finish(&bytes);
    return bytes;
}

static void sections_come_back(void **state)
{
    struct adr_buffer bytes = sample_model(*state);
    struct adr_model model = {.path = "m"};
    struct adr_error err;
    size_t count = 0;

    assert_int_equal(adr_model_parse(&model, "sample", adr_buffer_str(&bytes), &err), 0);
    assert_memory_equal(adr_model_array(&model, "numbers", 4, &count, &err),
                        ((uint32_t[]){4, 5, 6}), 12);
    assert_int_equal(count, 3);
    assert_null(adr_model_array(&model, "numbers", 4, &(size_t){2}, &err));
    assert_null(adr_model_array(&model, "absent", 4, &(size_t){0}, &err));
    assert_int_equal(adr_model_parse(&model, "other", adr_buffer_str(&bytes), &err), -1);
}

static void any_changed_or_missing_byte_is_refused(void **state)
{
    struct adr_buffer bytes = sample_model(*state);
    struct adr_model model = {.path = "m"};
    struct adr_error err;

    for (size_t i = 0; i < bytes.size; i++) {
        assert_int_equal(adr_model_parse(&model, "sample", (struct adr_str){bytes.data, i}, &err),
                         -1);
        bytes.data[i] ^= 4;
        assert_int_equal(adr_model_parse(&model, "sample", adr_buffer_str(&bytes), &err), -1);
        bytes.data[i] ^= 4;
    }
}

static void a_table_finds_its_keys_and_no_others(void **state)
{
    for (uint32_t count = 0; count < 300; count += 23) {
        struct adr_table_entry *entries = ADR_NEW(*state, struct adr_table_entry, count);

        for (uint32_t i = 0; i < count; i++)
            entries[i] = (struct adr_table_entry){adr_table_key(i / 2), .number = i};
        struct adr_table table = adr_table_make(entries, count, *state);
        for (uint32_t key = 0; key < 200; key++) {
            uint32_t next = 2 * key;

            for (const struct adr_table_entry *entry = adr_table_find(&table, adr_table_key(key));
                 entry; entry = adr_table_next(&table, entry))
                assert_int_equal(entry->number, next++);
            assert_int_equal(next, ADR_MAX(2 * key, ADR_MIN(count, 2 * key + 2)));
        }
    }
}

/* Stored models and made ids depend on these. The values are the published test vectors. */
static void hashes_never_change(void **state)
{
    (void)state;
    assert_int_equal(adr_hash(ADR_STR("foobar")), UINT64_C(0x85944171f73967e8));
    assert_int_equal(adr_random(&(uint64_t){0}), UINT64_C(0xe220a8397b1dcdaf));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(sections_come_back),
        TEST(any_changed_or_missing_byte_is_refused),
        TEST(a_table_finds_its_keys_and_no_others),
        TEST(hashes_never_change),
    };

    return cmocka_run_group_tests_name("model", tests, NULL, NULL);
}
