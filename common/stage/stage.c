#include "stage/run.h"
#include "stage/train.h"

static const struct adr_option STAGE_OPTIONS[] = {
    {"keep-all", NULL, "mark rejected posts instead of dropping them", "keep_all"},
    {"models", "DIR", "use the models in DIR instead of the shipped ones", NULL},
    {"train", "DIR", "train on the input's gold and write the models to DIR", NULL},
    {"dev", "FILE", "gold for thresholds and stopping (default: a tenth of the input)", NULL},
    {"folds", "N", "with --train, also write each post as annotated out of fold", NULL},
    {0},
};

static int run_stage(struct adr_cli *cli, struct adr_error *err)
{
    struct adr_run run = {.stage = cli->program->context,
                          .keep_all = adr_config_flag(&cli->config, "keep_all")};
    struct adr_job job = {.work = adr_run_batch, .context = &run};

    if (adr_cli_option(cli, "train"))
        return adr_run_training(run.stage, cli, err);
    if (adr_cli_option(cli, "dev") || adr_cli_option(cli, "folds"))
        return ADR_MISUSE(err, "--dev and --folds go with --train");
    run.loaded = run.stage->load(&(struct adr_setup){&cli->config, &cli->store, cli->arena}, err);
    if (!run.loaded || adr_model_store_check_used(&cli->store, err) < 0)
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
