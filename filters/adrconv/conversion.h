/* conversion.h - what the readers share. Each post is written as soon as it is read. */
#ifndef ADR_ADRCONV_CONVERSION_H
#define ADR_ADRCONV_CONVERSION_H
#include "adrconv/annotated.h"
#include "cli/cli.h"

struct adr_conversion {
    struct adr_cli *cli;
    const struct adr_config *config;
    void (*write)(struct adr_conversion *conversion, const struct adr_annotated *annotated);
    bool writes_records;
    struct adr_arena scratch; /* For one post. */
    struct adr_buffer out;    /* Written, and not yet printed. */
    size_t unplaced_posts, posts_with_rivals;

    /* brat's files wait here, so that a clash of names is found before any is made. */
    struct adr_brat_post {
        struct adr_str id, text, annotations;
    } * brat_posts;
    size_t brat_post_count;
};

/* A format whose files divide into items, each of which is one post. */
struct adr_item_format {
    /* Looks at the START of a document, and sets its framer and format, or its fault. */
    void (*survey)(struct adr_conversion *conversion, struct adr_str start,
                   struct adr_document *document);
    /* Fills ANNOTATED, or sets the item's fault, or returns why the item is left out. */
    const char *(*read)(struct adr_conversion *conversion, struct adr_line *item,
                        struct adr_annotated *annotated);
};

int adr_conversion_stream(struct adr_conversion *conversion, const struct adr_item_format *format,
                          struct adr_error *err);

/* The rest is for readers that take whole files. */

/* The file as UTF-8. */
int adr_conversion_slurp(const struct adr_conversion *conversion, const char *path,
                         struct adr_arena *arena, struct adr_str *text, struct adr_error *err);

/* Prints the post, and resets `scratch`. */
int adr_conversion_keep(struct adr_conversion *conversion, const struct adr_annotated *annotated,
                        struct adr_error *err);

/* Reports the post, and resets `scratch`. */
void adr_conversion_refuse(struct adr_conversion *conversion, const char *path, size_t line,
                           const char *fault);

#endif
