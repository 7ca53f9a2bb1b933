#include "adrvec/text.h"

#include "base/map.h"
#include "record/post.h"
#include "terms/dictionary.h"
#include "terms/frequencies.h"
#include "text/english.h"
#include "json/writer.h"

struct counter {
    struct adr_arena *arena;
    struct adr_map index;
    struct count {
        uint64_t key;
        uint32_t in_text[2]; /* Everyday, medical. */
        bool is_word;
    } * counts;
    size_t count;
    uint64_t words[2];
    int text; /* Which is being read. */
};

static void print_batch(void *context, struct adr_batch *batch)
{
    (void)context;
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        struct adr_post post;

        if ((line->fault = adr_post_parse(&post, line->text, &batch->arena)))
            continue;
        struct adr_words words = adr_post_words(&post);
        for (size_t i = 0; i < words.count; i++) {
            adr_buffer_add(&batch->out, i ? ADR_STR(" ") : ADR_STR(""));
            adr_buffer_add(&batch->out, words.items[i].text);
        }
        adr_buffer_byte(&batch->out, '\n');
        batch->tally.written++;
    }
}

int adr_print_words(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_job job = {.work = print_batch};

    return adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err);
}

static void count_key(struct counter *counter, uint64_t key, bool is_word)
{
    if (counter->text && !is_word && !adr_map_get(&counter->index, key))
        return;
    uint32_t *slot = adr_map_at(&counter->index, key);
    if (!*slot) {
        ADR_APPEND(counter->arena, counter->counts, counter->count, (struct count){.key = key});
        *slot = (uint32_t)counter->count;
    }
    counter->counts[*slot - 1].in_text[counter->text]++;
    counter->counts[*slot - 1].is_word |= is_word;
}

static void count_words(struct counter *counter, struct adr_words words)
{
    counter->words[counter->text] += words.count;
    for (size_t first = 0; first < words.count; first++) {
        uint64_t key = ADR_HASH_START;

        for (size_t i = first; i < ADR_MIN(words.count, first + ADR_ENGLISH_LONGEST_COUNTED_PHRASE);
             i++) {
            if (words.items[i].kind != ADR_PLAIN && words.items[i].kind != ADR_NUMBER)
                break;
            key = adr_hash_more(key, words.items[i].text);
            count_key(counter, i == first ? key : adr_phrase_key(key), i == first);
        }
    }
}

static void count_batch(void *context, struct adr_batch *batch)
{
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        struct adr_post post;

        if ((line->fault = adr_post_parse(&post, line->text, &batch->arena)))
            continue;
        count_words(context, adr_post_words(&post));
        adr_reasons_add(&batch->tally.dropped, "training", 1);
    }
}

static struct adr_table table_of(const struct counter *counter)
{
    struct adr_table_entry *entries = NULL;
    size_t kept = 0;

    for (const struct count *count = counter->counts; count < counter->counts + counter->count;
         count++) {
        uint32_t everyday = count->in_text[0], medical = count->in_text[1];

        if (count->is_word ? everyday + medical < ADR_ENGLISH_LEAST_WORD_COUNT
                           : everyday < ADR_ENGLISH_LEAST_PHRASE_COUNT)
            continue;
        for (; ADR_MAX(everyday, medical) > UINT16_MAX; medical /= 2) /* Keeps their ratio. */
            everyday /= 2;
        ADR_APPEND(counter->arena, entries, kept,
                   (struct adr_table_entry){adr_table_key(count->key),
                                            .halves = {(uint16_t)everyday, (uint16_t)medical}});
    }
    return adr_table_make(entries, kept, counter->arena);
}

static int read_spelling_list(const char *path, struct adr_table *table, struct adr_arena *arena,
                              struct adr_error *err)
{
    struct adr_map keys = {.arena = arena};
    struct adr_table_entry *entries = NULL;
    size_t count = 0;

    if (path && adr_word_list_read(path, &keys, err) < 0)
        return -1;
    for (size_t i = 0; i < keys.capacity; i++)
        if (keys.tags[i])
            ADR_APPEND(arena, entries, count,
                       (struct adr_table_entry){.key = adr_table_key(keys.slots[i].key)});
    *table = adr_table_make(entries, count, arena);
    return 0;
}

int adr_count_frequencies(struct adr_cli *cli, struct adr_error *err)
{
    struct counter counter = {.arena = cli->arena, .index = {.arena = cli->arena}};
    struct adr_job job = {
        .work = count_batch, .context = &counter, .in_order = true, .shows_progress = true};
    struct adr_buffer record = {.arena = cli->arena}, model = {.arena = cli->arena};
    char *everyday = adr_cli_option(cli, "everyday");
    struct adr_table listed;

    if (read_spelling_list(adr_cli_option(cli, "spellings"), &listed, cli->arena, err) < 0 ||
        adr_stream_run(&cli->stream, &everyday, 1, &job, err) < 0)
        return -1;
    counter.text = 1;
    if (adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err) < 0)
        return -1;
    if (cli->stream.status == ADR_FAILURE || !counter.words[0] || !counter.words[1])
        return ADR_FAIL(err, "frequencies need both everyday and medical posts");

    struct adr_text_sizes sizes = {counter.words[0], counter.words[1]};
    struct adr_table table = table_of(&counter);
    adr_json_open(&record, '{');
    adr_json_put_text(&record, "data", adr_str_of(adr_config_word(&cli->config, "training.data")));
    adr_json_put_number(&record, "everyday_words", sizes.everyday);
    adr_json_put_number(&record, "medical_words", sizes.medical);
    adr_buffer_byte(&record, '}');
    adr_model_begin(&model, "frequencies", adr_buffer_str(&record));
    adr_model_add(&model, "sizes", &sizes, sizeof sizes);
    adr_table_save(&table, &model, "counts");
    adr_table_save(&listed, &model, "listed");
    return adr_model_store_add(&cli->store, "frequencies", "frequencies", &model, err);
}
