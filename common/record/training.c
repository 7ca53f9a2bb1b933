#include "record/training.h"

#include "base/hash.h"
#include "json/writer.h"

struct adr_buffer adr_training_begin_model(const struct adr_training *training, const char *kind)
{
    struct adr_arena *arena = training->setup.arena;
    struct adr_buffer record = {.arena = arena}, model = {.arena = arena};
    uint64_t hash = ADR_HASH_START;
    size_t positives = 0;

    for (size_t i = 0; i < training->train.count; i++) {
        const struct adr_example *example = &training->train.items[i];
        bool positive;

        positives += adr_gold_verdict(&example->gold, &positive) && positive;
        hash = adr_hash_more(hash, example->post->text);
        hash = adr_hash_more(hash, example->post->fields[ADR_GOLD]);
    }
    adr_json_open(&record, '{');
    adr_json_put_text(&record, "data",
                      adr_str_of(adr_config_word(training->setup.config, "training.data")));
    adr_json_put_number(&record, "posts", training->train.count);
    adr_json_put_number(&record, "positives", positives);
    adr_json_put_number(&record, "dev_posts", training->dev.count);
    adr_json_put_text(&record, "hash",
                      adr_str_of(adr_arena_printf(arena, "%016llx", (unsigned long long)hash)));
    adr_buffer_byte(&record, '}');
    adr_model_begin(&model, kind, adr_buffer_str(&record));
    return model;
}
