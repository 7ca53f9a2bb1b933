/* train.h - what --train does for every stage: split the gold, train, save, cross-validate. */
#ifndef ADR_STAGE_TRAIN_H
#define ADR_STAGE_TRAIN_H
#include "stage/stage.h"

/* --train, and with --folds the cross-validation. */
int adr_run_training(const struct adr_stage *stage, struct adr_cli *cli, struct adr_error *err);

#endif
