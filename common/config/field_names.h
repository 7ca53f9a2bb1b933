/* field_names.h - files such as fields.yaml, in which each heading has a ranked list of words. */
#ifndef ADR_CONFIG_FIELD_NAMES_H
#define ADR_CONFIG_FIELD_NAMES_H
#include "base/error.h"
#include "text/ranked_names.h"

/* Adds the names under each of the HEADINGS, in the file's order. A name's role is the place of its
 * heading among them. Other headings are passed over. A NULL PATH means the shipped fields.yaml. */
int adr_field_names_read(struct adr_ranked_names *names, const char *path,
                         const char *const *headings, size_t count, struct adr_error *err);

#endif
