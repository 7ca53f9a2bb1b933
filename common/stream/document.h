/* document.h - one file, or one member of an archive, and how its text divides into items. */
#ifndef ADR_STREAM_DOCUMENT_H
#define ADR_STREAM_DOCUMENT_H
#include "stream/input.h"

enum { ADR_MAX_LINE = 16 << 20 };

struct adr_piece {
    size_t size;        /* 0 if the piece goes on past the text. */
    bool is_one_line;   /* Optional; it spares counting them. */
    bool is_gap;        /* It lies between items. */
    const void *format; /* If it is set, the document's from this piece on. */
    size_t undecided;   /* Of a piece past the limit: the last bytes, which must be shown again. */
};

struct adr_framer {
    /* Finds the end of the piece that TEXT starts with. Earlier calls saw the first SEEN bytes.
     * If the text has ENDED, there must be a piece. A piece that goes on past ADR_MAX_LINE bytes is
     * refused, and the next calls get only the text that follows. */
    struct adr_piece (*cut)(struct adr_framer *framer, struct adr_str text, size_t seen,
                            bool ended);
    const char *unfinished; /* It sets this while the document must not end. */
};

struct adr_document {
    struct adr_input *input; /* NULL if it is passed over or refused. */
    struct adr_framer *framer;
    const void *format;     /* For the work on its items. */
    struct adr_error fault; /* If its status is set, why it is refused. */
};

/* Where documents come from. The reader closes each one's input before it asks for the next. */
struct adr_source {
    void (*open)(struct adr_source *source, const char *path, struct adr_document *document);
    /* Optional: the further documents of that path. False at their end. */
    bool (*next)(struct adr_source *source, struct adr_document *document);
};

/* One document to a path, by adr_input_open, and one item to a line. */
struct adr_line_source {
    struct adr_source source;
    const char *encoding;
};

struct adr_line_source adr_line_source_of(const char *encoding);

/* Lines end in LF or, if the START of the text has none, in CR as on old Macs. */
struct adr_framer *adr_line_framer(struct adr_str start);

#endif
