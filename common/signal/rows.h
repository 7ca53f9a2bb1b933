/* rows.h - signals as lines of JSON, or as CSV. */
#ifndef ADR_SIGNAL_ROWS_H
#define ADR_SIGNAL_ROWS_H
#include "signal/census.h"
#include "stream/output.h"

void adr_write_signals(struct adr_signals signals, const struct adr_config *config, bool as_csv,
                       struct adr_output *output);

#endif
