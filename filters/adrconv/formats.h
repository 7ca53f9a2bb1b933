/* formats.h - the annotation formats that adrconv reads and writes. */
#ifndef ADR_ADRCONV_FORMATS_H
#define ADR_ADRCONV_FORMATS_H
#include "adrconv/conversion.h"

/* Each reads the command's files. It reports and skips a post that is wrong, and fails only if a
 * file cannot be read. */
int adr_json_read(struct adr_conversion *conversion, struct adr_error *err);
int adr_brat_read(struct adr_conversion *conversion, struct adr_error *err);
int adr_conll_read(struct adr_conversion *conversion, struct adr_error *err);
int adr_smm4h_read(struct adr_conversion *conversion, struct adr_error *err);

void adr_gold_write(struct adr_conversion *conversion, const struct adr_annotated *annotated);
void adr_conll_write(struct adr_conversion *conversion, const struct adr_annotated *annotated);
void adr_brat_write(struct adr_conversion *conversion, const struct adr_annotated *annotated);

/* Makes the files of the posts that adr_brat_write was given. */
int adr_brat_save(const struct adr_conversion *conversion, const char *folder,
                  struct adr_error *err);

/* Whether PATH names a folder or one of brat's .ann files. */
bool adr_is_brat(const char *path);

/* Whether PATH ends in a dot and one of the space-separated EXTENSIONS. */
static inline bool adr_has_extension(const char *path, const char *extensions)
{
    return strrchr(path, '.') && adr_str_among(adr_str_of(strrchr(path, '.') + 1), extensions);
}

#endif
