/* leap.h - skipping a JSON object 64 bytes at a time. Most of a tweet is objects that nobody wants.
 */
#ifndef ADR_JSON_LEAP_H
#define ADR_JSON_LEAP_H

/* The end of the object that opens at AT, if it is surely valid. NULL for any doubt, such as a line
 * break, a number with a sign or a point, or a processor without AVX2: the plain reader then
 * decides. */
const char *adr_json_leap(const char *at, const char *end);

/* The end of the escape that starts at AT; NULL if it is wrong. */
const char *adr_json_skip_escape(const char *at, const char *end);

#endif
