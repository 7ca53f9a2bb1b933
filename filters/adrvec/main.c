/* adrvec - what the stages know about words: their vectors, clusters and frequencies. */
#include "adrvec/import.h"
#include "adrvec/text.h"
#include "base/files.h"
#include "model/clusters.h"
#include "json/writer.h"

#include <stdio.h>

static struct adr_buffer begin_model(const struct adr_cli *cli, const char *kind,
                                     struct adr_matrix vectors)
{
    struct adr_buffer record = {.arena = cli->arena}, model = {.arena = cli->arena};

    adr_json_open(&record, '{');
    adr_json_put_text(&record, "data", adr_str_of(adr_config_word(&cli->config, "training.data")));
    adr_json_put_number(&record, "words", vectors.rows);
    adr_json_put_number(&record, "width", vectors.columns);
    adr_buffer_byte(&record, '}');
    adr_model_begin(&model, kind, adr_buffer_str(&record));
    return model;
}

static int store_clusters(struct adr_cli *cli, const struct adr_imported *imported,
                          struct adr_error *err)
{
    const struct adr_vectors *vectors = adr_vectors_open(&cli->store, err);

    if (!vectors)
        return -1;
    struct adr_table table = adr_cluster_words(
        vectors, adr_config_whole(&cli->config, "adrvec.clusters"), &cli->config, cli->arena);
    struct adr_buffer model = begin_model(cli, "clusters", imported->vectors);
    adr_table_save(&table, &model, "clusters");
    return adr_model_store_add(&cli->store, "clusters", "clusters", &model, err);
}

static int import(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_imported imported;

    if (cli->operand_count > 1)
        return ADR_MISUSE(err, "--train takes one file of vectors");
    if (adr_import_vectors(cli->operand_count ? cli->operands[0] : "-",
                           adr_config_whole(&cli->config, "adrvec.max_words"), cli->arena,
                           &imported, &cli->stream.tally, err) < 0)
        return -1;
    struct adr_buffer model = begin_model(cli, "vectors", imported.vectors);
    adr_vectors_save(adr_buffer_str(&imported.words), imported.vectors, &model);
    if (adr_model_store_add(&cli->store, "vectors", "vectors", &model, err) < 0)
        return -1;
    return store_clusters(cli, &imported, err);
}

/* One line of JSON for each word. */
static int dump(struct adr_cli *cli, struct adr_error *err)
{
    const struct adr_model *vector_model, *cluster_model;
    struct adr_buffer out = {.arena = cli->arena};
    struct adr_vectors vectors;
    struct adr_table clusters;

    if (!(vector_model = adr_model_store_open(&cli->store, "vectors", "vectors", err)) ||
        !(cluster_model = adr_model_store_open(&cli->store, "clusters", "clusters", err)) ||
        adr_vectors_load(&vectors, vector_model, cli->arena, err) < 0 ||
        adr_table_load(&clusters, cluster_model, "clusters", cli->arena, err) < 0 ||
        adr_model_store_check_used(&cli->store, err) < 0)
        return -1;
    float *vector = ADR_NEW(cli->arena, float, vectors.width);
    for (size_t row = 0; row < vectors.count; row++) {
        struct adr_str word = vectors.words[row];
        const struct adr_table_entry *cluster =
            adr_table_find(&clusters, adr_table_key(adr_hash(word)));

        out.size = 0;
        adr_json_open(&out, '{');
        adr_json_put_text(&out, "word", word);
        if (cluster)
            adr_json_put_number(&out, "cluster", cluster->number);
        adr_json_put_key(&out, "vector");
        adr_json_open(&out, '[');
        adr_vectors_row(&vectors, row, vector);
        for (size_t i = 0; i < vectors.width; i++)
            adr_json_put_score(&out, vector[i]);
        adr_buffer_add(&out, ADR_STR("]}\n"));
        if (adr_cli_print(adr_buffer_str(&out), err) < 0)
            return -1;
    }
    return 0;
}

static int run(struct adr_cli *cli, struct adr_error *err)
{
    const char *folder = adr_cli_option(cli, "train");
    bool words = adr_cli_option(cli, "words"), dumps = adr_cli_option(cli, "dump");
    bool counts = adr_cli_option(cli, "everyday");

    if ((folder != NULL) + words + dumps != 1 || (counts && !folder))
        return ADR_MISUSE(err, "give one of --train, --words and --dump; see adrvec --help");
    if (!folder)
        return (words ? adr_print_words : dump)(cli, err);
    if (adr_make_folder(folder, err) < 0 || (counts ? adr_count_frequencies : import)(cli, err) < 0)
        return -1;
    return adr_model_store_save(&cli->store, folder, err);
}

int main(int argc, char **argv)
{
    static const struct adr_option OPTIONS[] = {
        {"train", "DIR", "prune, quantise and cluster the vectors in FILE, into DIR", NULL},
        {"everyday", "FILE", "with --train, count words instead: these posts against the input",
         NULL},
        {"spellings", "FILE", "with --everyday, a list of rightly spelt words", NULL},
        {"words", NULL, "print records as lines of folded words, to train vectors on", NULL},
        {"dump", NULL, "print each word with its cluster and vector", NULL},
        {"models", "DIR", "with --dump, use the models in DIR", NULL},
        {0},
    };
    const struct adr_program program = {
        .name = "adrvec",
        .operands = "[FILE]...",
        .summary = "Import and cluster word vectors, and count how common words are.",
        .options = (const struct adr_option *const[]){OPTIONS, NULL},
        .run = run,
    };

    return adr_cli_main(&program, argc, argv);
}
