/* The whole network's gradients, on each trunk, against finite differences; and its input. */
#include "unit.h"

#include "network/losses.h"
#include "network/reading.h"
#include "tiny_encoder.h"

/* Between them they have a heading, two drugs, two terms, facts, partial gold and soft labels. */
static const char *const GOLD[] = {
    "{\"text\":\"Joint and muscle pain since Zoloft\\nand Advil. 34F, for my anxiety\","
    "\"drugs\":[{\"text\":\"Lipitor\",\"substance\":\"atorvastatin\"}],"
    "\"gold\":{\"ae\":true,\"drugs\":[{\"substance\":\"sertraline\"},{\"substance\":"
    "\"atorvastatin\"}],"
    "\"events\":[{\"start\":0,\"end\":21,\"role\":\"adr\",\"term\":\"Arthralgia\"},"
    "{\"start\":0,\"end\":21,\"role\":\"adr\",\"term\":\"Myalgia\"},"
    "{\"start\":58,\"end\":65,\"role\":\"indication\",\"term\":\"Anxiety\",\"treated_by\":[0]}],"
    "\"relations\":[{\"drug\":0,\"event\":0},{\"drug\":1,\"event\":0}],"
    "\"facts\":{\"sex\":\"female\",\"hospital\":true,\"age\":{\"start\":46,\"end\":49}}}}",
    "{\"text\":\"no headache on prozac\",\"gold\":{\"ae\":false}}",
    "{\"text\":\"xanax gave me hives\",\"gold\":{\"probabilities\":{"
    "\"post\":[0,0.2,0,0.5,0,0,0.1,0,0,0,0,0,0.9,0.1],\"tokens\":[[3,0.7,0.1,0.1,0,0,0,0.2]],"
    "\"events\":[{\"span\":[3,4,0.9,0.1,0],\"terms\":[[\"Urticaria\",0.6],[\"Rash\",0.3]],"
    "\"drugs\":[[\"alprazolam\",0.8]]}]}}}",
};

struct fixture {
    struct adr_config config;
    struct adr_model_store store;
    struct adr_setup setup;
    struct adr_lexicon lexicon;
    struct adr_scans scans;
    struct adr_network *network;
};

static struct adr_scan scan_of(struct fixture *fixture, const char *line)
{
    struct adr_example *example = ADR_NEW(fixture->setup.arena, struct adr_example, 1);

    assert_null(adr_example_parse(example, adr_str_of(line), fixture->setup.arena));
    struct adr_scan scan = adr_scan_post(&fixture->lexicon, example->post);

    scan.gold = &example->gold;
    return scan;
}

/* A small network with random weights. */
static struct fixture *fixture_of(const struct adr_trunk_kind *trunk, struct adr_arena *arena)
{
    static const char *const SETTINGS[][2] = {{"kernel", "float"},
                                              {"network.units", "6"},
                                              {"encoder.rank", "2"},
                                              {"encoder.frozen_layers", "1"},
                                              {"encoder.base", "./tiny-encoders/network"}};
    struct fixture *fixture = ADR_NEW(arena, struct fixture, 1);
    uint64_t *learnt = ADR_NEW(arena, uint64_t, 2), random = 7;
    struct adr_trunk_kind kind = *trunk;
    struct adr_windows sample = {0};
    struct adr_error err = {0};

    kind.load_meanings = adr_word_meanings_load; /* The other needs a download. */
    fixture->store.arena = arena;
    fixture->setup = (struct adr_setup){&fixture->config, &fixture->store, arena};
    assert_int_equal(tiny_encoder_write("tiny-encoders/network", "roberta", arena, &err), 0);
    assert_int_equal(adr_config_load(&fixture->config, "default", arena, &err), 0);
    for (size_t i = 0; i < ADR_COUNT(SETTINGS); i++)
        assert_int_equal(adr_config_override(&fixture->config, SETTINGS[i][0], SETTINGS[i][1],
                                             false, "-s", &err),
                         0);
    assert_int_equal(adr_lexicon_load(&fixture->lexicon, &fixture->setup, &err), 0);
    struct adr_network *network = fixture->network =
        adr_network_open(&kind, NULL, &fixture->setup, &fixture->lexicon, &err);

    assert_non_null(network);
    for (size_t i = 0; i < ADR_COUNT(GOLD); i++)
        ADR_APPEND(arena, fixture->scans.items, fixture->scans.count, scan_of(fixture, GOLD[i]));
    learnt[0] = adr_term_key(ADR_STR("Myalgia"));
    learnt[1] = adr_term_key(ADR_STR("Rash"));
    network->learnt_terms = learnt;
    network->learnt_term_count = 2;
    adr_network_unpack(network);
    adr_input_add(&sample, &network->hinter, fixture->scans.items, NULL,
                  network->trunk->window_size, arena);
    trunk->start(network->trunk, network->weights, sample, 1, arena);
    for (size_t i = 0; i < network->weight_count; i++)
        network->weights[i] += (float)(0.3 * (2 * adr_random_unit(&random) - 1));
    return fixture;
}

static struct adr_training_batch batch_of(struct fixture *fixture)
{
    struct adr_arena *arena = fixture->setup.arena;
    struct adr_post_input *inputs = ADR_NEW(arena, struct adr_post_input, fixture->scans.count);
    struct adr_targets *targets = ADR_NEW(arena, struct adr_targets, fixture->scans.count);
    struct adr_training_batch batch = {
        .inputs = inputs, .targets = targets, .count = fixture->scans.count};
    struct adr_target_maker maker;

    assert_int_equal(
        adr_target_maker_load(&maker, &fixture->setup, &fixture->lexicon, &(struct adr_error){0}),
        0);
    for (size_t i = 0; i < batch.count; i++) {
        assert_null(adr_targets_of(&targets[i], &maker, &fixture->scans.items[i], arena));
        inputs[i] = adr_input_add(&batch.windows, &fixture->network->hinter,
                                  &fixture->scans.items[i], NULL, 10, arena);
    }
    return batch;
}

/* The slope along a random direction within the COUNT weights from FIRST on. */
static void check_gradients(const struct adr_network *network,
                            const struct adr_training_batch *batch, const float *gradients,
                            float *first, size_t count, struct adr_arena *arena)
{
    const struct adr_trunk_tape tape = {.dropout = 0.2F, .seed = 3};
    const double step = 0.002;
    float *ignored = ADR_NEW(arena, float, network->weight_count),
          *direction = ADR_NEW(arena, float, count),
          *kept = memcpy(ADR_NEW(arena, float, count), first, count * sizeof *first);
    double losses[2], expected = 0;
    uint64_t random = count;

    gradients += first - network->weights;
    for (size_t i = 0; i < count;
         i++) /* Mostly uphill, so that the slope is far above the rounding. */
        direction[i] = (float)adr_random_unit(&random) *
                       (gradients[i] + (float)adr_random_unit(&random) * 1e-3F);
    adr_normalise(direction, count);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++)
            first[i] = kept[i] + (float)(side ? step : -step) * direction[i];
        losses[side] = adr_network_loss(network, batch, tape, ignored, arena);
    }
    memcpy(first, kept, count * sizeof *first);
    for (size_t i = 0; i < count; i++)
        expected += (double)gradients[i] * direction[i];
    assert_true(expected > 0.05);
    assert_near((losses[1] - losses[0]) / (2 * step), expected, 0.004 + 0.02 * expected);
}

static void check_network(const struct adr_trunk_kind *trunk, size_t parts, struct adr_arena *arena)
{
    struct fixture *fixture = fixture_of(trunk, arena);
    struct adr_network *network = fixture->network;
    const struct adr_heads *heads = &network->heads;
    struct adr_training_batch batch = batch_of(fixture);
    float *gradients = ADR_NEW(arena, float, network->weight_count);
    float *const bounds[] = {heads->output.data,
                             heads->output_bias,
                             heads->context.data,
                             heads->link_biases,
                             heads->votes,
                             heads->terms.data,
                             network->weights + network->weight_count};
    size_t used = 0, seen = 0;

    adr_network_prepare(network, true);
    adr_network_loss(network, &batch, (struct adr_trunk_tape){.dropout = 0.2F, .seed = 3},
                     gradients, arena);
    for (size_t i = 0; i + 1 < ADR_COUNT(bounds); i++)
        check_gradients(network, &batch, gradients, bounds[i], (size_t)(bounds[i + 1] - bounds[i]),
                        arena);
    /* The trunk in parts that each have as many weights that these posts use. */
    for (size_t i = 0; i < network->trunk->weight_count; i++)
        used += gradients[i] != 0;
    for (size_t part = 1, first = 0, end = 0; part <= parts; part++, first = end) {
        for (; seen < used * part / parts; end++)
            seen += gradients[end] != 0;
        check_gradients(network, &batch, gradients, network->weights + first, end - first, arena);
    }
}

static void the_blstm_networks_gradients_match_finite_differences(void **state)
{
    check_network(&adr_blstm_trunk, 24, *state);
}

static void the_encoder_networks_gradients_match_finite_differences(void **state)
{
    check_network(&adr_encoder_trunk, 16, *state);
}

static void each_window_begins_with_the_heading_and_names_are_hidden(void **state)
{
    struct fixture *fixture = fixture_of(&adr_blstm_trunk, *state);
    struct adr_scan scan =
        scan_of(fixture, "{\"text\":\"I took Tylenol PM and a steroid. Then rash\\nIt went\","
                         "\"drugs\":[{\"text\":\"Advil\",\"substance\":\"ibuprofen\"}]}");
    struct adr_windows windows = {0};
    struct adr_buffer kinds = {.arena = *state};
    struct adr_post_input input =
        adr_input_add(&windows, &fixture->network->hinter, &scan, NULL, 9, *state);

    for (size_t w = 0; w < windows.count; w++)
        for (size_t i = 0; i < windows.items[w].count; i++)
            adr_buffer_byte(&kinds, "wDH/"[windows.items[w].tokens[i].kind]);
    assert_text(adr_buffer_str(&kinds), "HwwDwwwwHww/ww");
    assert_int_equal(input.token_of[2], 3);
    assert_int_equal(input.token_of[3], 3);
    assert_int_equal(input.token_of[11], 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_blstm_networks_gradients_match_finite_differences),
        TEST(the_encoder_networks_gradients_match_finite_differences),
        TEST(each_window_begins_with_the_heading_and_names_are_hidden),
    };

    setenv("ADRPIPE_DATA", "share/adrpipe", true);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
