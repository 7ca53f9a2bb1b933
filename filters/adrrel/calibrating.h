/* calibrating.h - fitting the calibration of an engine's scores to gold. */
#ifndef ADR_ADRREL_CALIBRATING_H
#define ADR_ADRREL_CALIBRATING_H
#include "record/training.h"

/* Adds the calibration's model to the store. It uses dev, and with ON_ALL the training posts too.
 * Gold that is too little for a curve is a failure only if one IS_NEEDED. */
int adr_calibrate(const struct adr_training *training, bool on_all, bool is_needed,
                  struct adr_error *err);

#endif
