/* error.h - why something failed, for a command to print, and the exit status that it earns. */
#ifndef ADR_BASE_ERROR_H
#define ADR_BASE_ERROR_H

enum adr_status { ADR_OK, ADR_FAILURE, ADR_USAGE, ADR_DAMAGED };

struct adr_error {
    enum adr_status status;
    char message[1024];
};

__attribute__((format(printf, 3, 4))) void
adr_error_set(struct adr_error *err, enum adr_status status, const char *format, ...);

/* Each fills ERR and is -1. Misuse is a wrong option, setting or dictionary. */
#define ADR_FAIL(err, ...) (adr_error_set(err, ADR_FAILURE, __VA_ARGS__), -1)
#define ADR_MISUSE(err, ...) (adr_error_set(err, ADR_USAGE, __VA_ARGS__), -1)

#endif
