#include "stage/run.h"

static const struct adr_option STAGE_OPTIONS[] = {
    {"keep-all", NULL, "mark rejected posts instead of dropping them", "keep_all"},
    {"models", "DIR", "use the models in DIR instead of the shipped ones", NULL},
    {"train", "DIR", "train on the input's gold and write the models to DIR", NULL},
    {"dev", "FILE", "gold for thresholds and stopping (default: a tenth of the input)", NULL},
    {"folds", "N", "with --train, also write each post as annotated out of fold", NULL},
    {0},
};

void adr_run_batch(void *context, struct adr_batch *batch)
{
    const struct adr_run *run = context;
    struct adr_post *posts = adr_arena_alloc(&batch->arena, batch->count, sizeof *posts);
    struct adr_tally *tally = &batch->tally;
    size_t count = 0;

    for (size_t i = 0; i < batch->count; i++) {
        struct adr_line *line = &batch->lines[i];

        line->fault = adr_post_parse(&posts[count], line->text, &batch->arena);
        if (line->fault)
            continue;
        if (!run->keep_all && adr_post_is_marked(&posts[count], NULL))
            adr_reasons_add(&tally->dropped, "rejected", 1);
        else
            adr_post_unmark(&posts[count++], run->stage->name);
    }
    run->stage->annotate(run->loaded, posts, count);
    for (struct adr_post *post = posts; post < posts + count; post++) {
        if (post->rejection)
            adr_reasons_add(run->keep_all ? &tally->noted : &tally->dropped, post->rejection, 1);
        if (post->rejection && !run->keep_all)
            continue;
        if (post->rejection)
            adr_post_mark(post, run->stage->name, post->rejection);
        adr_post_write(post, &batch->out);
        tally->written++;
    }
}

static int run_stage(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_run run = {.stage = cli->program->context,
                          .keep_all = adr_config_flag(&cli->config, "keep_all")};
    struct adr_job job = {.work = adr_run_batch, .context = &run};

    if (adr_cli_option(cli, "train"))
        return adr_run_training(run.stage, cli, err);
    if (adr_cli_option(cli, "dev") || adr_cli_option(cli, "folds"))
        return ADR_MISUSE(err, "--dev and --folds go with --train");
    run.loaded = run.stage->load(&(struct adr_setup){&cli->config, &cli->shelf, cli->arena}, err);
    if (!run.loaded || adr_shelf_check_used(&cli->shelf, err) < 0)
        return -1;
    return adr_stream_run(&cli->stream, cli->operands, cli->operand_count, &job, err);
}

int adr_stage_main(const struct adr_stage *stage, int argc, char **argv)
{
    const struct adr_program program = {
        .name = stage->name,
        .operands = "[FILE]...",
        .summary = stage->summary,
        .options = (const struct adr_option *const[]){STAGE_OPTIONS, stage->options, NULL},
        .run = run_stage,
        .context = stage,
    };

    return adr_cli_main(&program, argc, argv);
}
