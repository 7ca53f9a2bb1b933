/* leap.h - skipping a JSON object 64 bytes at a time. Most of a tweet is objects that nobody wants.
 */
#ifndef ADR_JSON_LEAP_H
#define ADR_JSON_LEAP_H
#include <stdbool.h>

/* The end of the object that opens at AT, if it is surely valid. NULL for any doubt, such as a line
 * break, a number with a sign or a point, or a processor without AVX2: the plain reader then
 * decides. JSON that IS_CHECKED already is passed faster. */
const char *adr_json_leap(const char *at, const char *end, bool is_checked);

/* The end of the escape that starts at AT; NULL if it is wrong. */
const char *adr_json_skip_escape(const char *at, const char *end);

#endif
